// Ties the book to its page: a link in the menu bar, and one under each whole script. Fits tables to a phone.
"use strict";

(() => {
  // mdBook sets `path_to_root` in each chapter.
  const page = `${path_to_root}play/index.html`;

  function link(text, href, className) {
    return Object.assign(document.createElement("a"), {
      textContent: text,
      href,
      className,
    });
  }

  /** A name for a block's draft: that of the file mentioned just above it, or else of its section. */
  function nameOf(block) {
    const file = /([\w-]+)(?:\.house)?\.rhai/.exec(
      block.parentElement.previousElementSibling?.textContent ?? "",
    );
    if (file) return file[1];
    const headings = [...document.querySelectorAll("main :is(h1, h2, h3)[id]")];
    const above = headings.filter(
      (it) =>
        it.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    return above.at(-1)?.id ?? "example";
  }

  // Browsers offer this only over HTTPS and on localhost. It keeps the manual for reading offline.
  navigator.serviceWorker
    ?.register(`${path_to_root}offline.js`)
    .catch(() => {});

  document
    .querySelector(".right-buttons")
    ?.prepend(link("Play", page, "play-link"));

  // A table of prose that is too wide for the screen becomes a list. One of figures scrolls.
  const tables = [...document.querySelectorAll("main table")].filter((table) =>
    [...table.querySelectorAll("td")].some((it) => it.textContent.length > 24),
  );
  for (const cell of tables.flatMap((it) => [...it.querySelectorAll("td")])) {
    const heading = cell.closest("table").tHead?.rows[0].cells[cell.cellIndex];
    cell.dataset.heading = heading?.textContent ?? "";
  }
  new ResizeObserver(() => {
    for (const table of tables) {
      table.classList.remove("stacked");
      const room = table.parentElement.clientWidth;
      table.classList.toggle("stacked", table.offsetWidth > room + 1);
    }
  }).observe(document.querySelector("main > h1") ?? document.body);

  for (const code of document.querySelectorAll(
    "main pre > code.language-rhai",
  )) {
    if (!code.classList.contains("fragment")) {
      const script = new URLSearchParams({
        name: nameOf(code),
        script: code.textContent,
      });
      code.parentElement.after(
        link("Open in the workshop", `${page}#${script}`, "workshop-link"),
      );
    }
    // The book's highlighter has no Rhai, and JavaScript is the nearest that it has.
    code.className = "language-javascript hljs";
    (window.hljs?.highlightElement ?? window.hljs?.highlightBlock)?.(code);
  }
})();
