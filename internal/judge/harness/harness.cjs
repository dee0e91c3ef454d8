// Calls a LeetCode answer for each size, and prints "MARK SECONDS JSON" on a line after each call.
const [path, mark, ...sizes] = process.argv.slice(2);
Object.assign(globalThis, { require, module, exports });
const source = require("node:fs").readFileSync(path, "utf8");
const method = require("node:vm").runInThisContext(`${source}\n;METHOD`, { filename: path });

// Node writes to a full pipe later, from its event loop. So each call waits until the last answer is out.
function call([n, ...rest]) {
  const start = performance.now();
  const answer = method(Number(n));
  const seconds = (performance.now() - start) / 1000;
  process.stdout.write(`\n${mark} ${seconds} ${JSON.stringify(answer) ?? null}\n`, () => rest.length && call(rest));
}

call(sizes);
