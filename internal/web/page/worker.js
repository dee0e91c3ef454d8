// A worker of the static site. Its first message is the compiled Go program, which then answers all later ones.

addEventListener("message", ({ data }) => run(data).catch(reportError), { once: true });

/** @param {WebAssembly.Module} module */
async function run(module) {
  // The site's builder copies this file from the Go release that compiled the program. It defines Go.
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new (Reflect.get(self, "Go"))();
  await go.run(await WebAssembly.instantiate(module, go.importObject));
  throw new Error("the Go program has ended");
}
