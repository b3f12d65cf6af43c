// The bundler embeds these as text.
declare module "*.rhai" {
  const text: string;
  export default text;
}
