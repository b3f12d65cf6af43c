// Serves a built book on this computer only. Usage: node scripts/serve.js FOLDER

import { context } from "esbuild";

const server = await context({});
const { port } = await server.serve({ servedir: process.argv[2], host: "127.0.0.1" });
console.log(`The book is at http://127.0.0.1:${port}/ and the page at http://127.0.0.1:${port}/play/. Ctrl-C stops.`);
