// What wasm-bindgen makes of `crates/web`.
declare module "linstock-web" {
  /** Does nothing after the first time. */
  export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  export function answer(request: string): string;
}
