# shellcheck shell=bash
# Finds or installs the tools that the book and the checks need. Source it from the top of the repository.
# Whatever it installs goes under target/tools, apart from rustup's WebAssembly target.

tools=$PWD/target/tools
wasm=wasm32-unknown-unknown
unoptimised='profile.dev.package."*".opt-level=0'

have() { command -v "$1" >/dev/null; }

lacks() {
    echo "error: this needs $1" >&2
    exit 1
}

# from_conda FOLDER PACKAGE...
from_conda() {
    have micromamba || return 1
    echo "Installing ${*:2} from conda-forge" >&2
    micromamba create --yes --quiet --prefix "$tools/$1" --channel conda-forge "${@:2}" >&2
}

# from_cargo FOLDER ARGUMENT... Each tool runs for a moment, so optimising it would not pay.
# A mirror may not yet have the newest release of a crate that a tool's lock file names, so Cargo then picks the versions.
from_cargo() {
    local install=(cargo install --debug --config "$unoptimised" --root "$tools/$1" "${@:2}")
    CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 "${install[@]}" --locked ||
        CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0 "${install[@]}"
}

# Whether a program is on the PATH, or among the tools already.
found() {
    PATH=$PATH:$tools/$1/bin
    have "$1"
}

need_node() {
    { have npm && node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)'; } ||
        lacks "Node.js 20 or later, with npm: see https://nodejs.org"
    if ! cmp -s book/play/package-lock.json book/play/node_modules/.installed; then
        (cd book/play && npm ci --ignore-scripts --no-audit --no-fund && cp package-lock.json node_modules/.installed)
    fi
}

need_mdbook() {
    found mdbook || from_conda mdbook mdbook=0.5 || from_cargo mdbook mdbook --version '^0.5' ||
        lacks "mdbook 0.5: see https://rust-lang.github.io/mdBook/guide/installation.html"
}

# need_crate PROGRAM VERSION ARGUMENT...
need_crate() {
    PATH=$tools/$1-$2/bin:$PATH
    [[ $("$1" --version 2>/dev/null) == *" $2" ]] || from_cargo "$1-$2" "$1" --version "$2" "${@:3}" ||
        lacks "$1 $2: cargo install --locked $1 --version $2 ${*:3}"
}

# The program must be of the very version of the library that the engine is built with.
need_wasm_bindgen() {
    local version
    version=$(cargo pkgid wasm-bindgen)
    version=${version##*@}
    PATH=$tools/wasm-bindgen-$version/bin:$PATH
    [[ $(wasm-bindgen --version 2>/dev/null) == "wasm-bindgen $version" ]] ||
        from_cargo "wasm-bindgen-$version" wasm-bindgen-cli --version "$version" --bin wasm-bindgen ||
        lacks "wasm-bindgen $version: cargo install --locked wasm-bindgen-cli --version $version"
}

builds_wasm() { [[ -d $(rustc --print target-libdir --target "$wasm" 2>/dev/null) ]]; }

# This may put another Rust first on the PATH, so call it in a subshell.
need_wasm_target() {
    builds_wasm && return
    if [[ ! -d $tools/rust/lib/rustlib/$wasm ]]; then
        have rustup && rustup target add "$wasm" && builds_wasm && return
        from_conda rust rust=1.96 "rust-std-$wasm=1.96" ||
            lacks "Rust's $wasm target: install rustup (https://rustup.rs) or micromamba, and run this again"
    fi
    PATH=$tools/rust/bin:$PATH
}
