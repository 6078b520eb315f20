import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, OWN_SERVER, test } from "../e2e/harness";
import { input, quantile, report, ROUNDS, timed } from "./measure";

for (const name of ["orders_1000.csv", "orders_5000000.csv", "notes_1500000.csv", "orders_500000.xlsx"]) {
  test(`upload and import ${name}`, OWN_SERVER, async ({ loadbay }) => {
    const [api, commandLine]: [number[], number[]] = [[], []];
    const form = ["-F", "table=by_api", "-F", `file=@${input(name)}`, `${loadbay.url}/api/imports?wait=true`];
    for (let round = 0; round < ROUNDS; round++) {
      api.push(
        await timed(() =>
          promisify(execFile)("curl", ["-fsS", "-H", `Authorization: Bearer ${loadbay.token}`, ...form]),
        ),
      );
      commandLine.push(await timed(() => loadbay.cli("import", input(name), "--table", "by_command")));
      const checksum = (table: string) =>
        loadbay.cli("sql", `select count(*), sum(hash(*columns('^[^_].*'))) as h from ${table}`, "--json");
      expect(await checksum("by_api")).toBe(await checksum("by_command"));
      for (const table of ["by_api", "by_command"]) await loadbay.cli("drop", table, "--yes");
    }
    const ratio = (quantile(api) / quantile(commandLine)).toFixed(2);
    report(name, "API", quantile(api), "first", api[0] ?? NaN, "command line", quantile(commandLine), `${ratio} times`);
  });
}
