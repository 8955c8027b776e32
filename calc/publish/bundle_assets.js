// Prints one entry point bundled and minified. Standard input: esbuild's options.
import { readFileSync } from "node:fs";
import { buildSync } from "esbuild";

const options = JSON.parse(readFileSync(0, "utf8"));
const built = buildSync({ bundle: true, minify: true, charset: "utf8", write: false, ...options });
process.stdout.write(built.outputFiles[0].contents);
