// SVG that the engine has drawn. It escapes users' text, and nothing else on the page is ever read as markup.

import type { JSX } from "preact";

export function Drawn({ markup, ...rest }: { markup: string } & JSX.IntrinsicElements["g"]) {
  // eslint-disable-next-line no-restricted-syntax
  return <g {...rest} dangerouslySetInnerHTML={{ __html: markup }} />;
}
