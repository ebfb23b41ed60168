import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { ROOT } from "../support/server.mjs";

const filesBelow = (folder) =>
  fs
    .readdirSync(folder, { withFileTypes: true })
    .flatMap((each) => (each.isDirectory() ? filesBelow(path.join(folder, each.name)) : path.join(folder, each.name)));

test("the manual's site has every page in its navigation, no broken link, and nothing from the network", (t) => {
  const site = fs.mkdtempSync(path.join(os.tmpdir(), "gristmill-manual-"));
  t.after(() => fs.rmSync(site, { recursive: true }));
  const built = spawnSync("mkdocs", ["build", "--strict", "-f", "tools/manual/mkdocs.yml", "--site-dir", site], {
    cwd: ROOT,
    env: { ...process.env, PYTHONDONTWRITEBYTECODE: "1" },
    encoding: "utf8",
  });
  assert.equal(built.status, 0, built.stderr);

  const files = filesBelow(site);
  const pages = new Map(
    files.filter((file) => file.endsWith(".html")).map((file) => [file, fs.readFileSync(file, "utf8")]),
  );
  const problems = [];
  for (const [page, html] of pages) {
    const note = (problem) => problems.push(`${path.relative(site, page)}: ${problem}`);
    if (/<script>|<style|<[^>]* style=/.test(html)) note("has what the content security policy forbids");
    for (const [, tag, link] of html.matchAll(/<(\w+)\b[^<>]*? (?:href|src)="([^"]*)"/g)) {
      const [file, anchor] = link.split("#");
      const target = file ? path.join(path.dirname(page), file) : page;
      if (/^(https?:|\/\/)/.test(link)) {
        if (tag !== "a") note(`loads ${link}`);
      } else if (!files.includes(target) || (anchor && !pages.get(target)?.includes(` id="${anchor}"`))) {
        note(`${link} leads nowhere`);
      }
    }
  }
  assert.deepEqual(problems, []);

  const home = pages.get(path.join(site, "index.html"));
  const navigation = home.slice(0, home.indexOf("<article"));
  for (const file of filesBelow(path.join(ROOT, "docs")).filter((name) => /(?<!README)\.md$/.test(name))) {
    const page = path.relative(path.join(ROOT, "docs"), file).replace(/md$/, "html");
    assert.ok(navigation.includes(`href="${page}"`), `${page} is not in the navigation`);
    const source = fs.readFileSync(file, "utf8").replace(/^```[^]*?^```/gm, "FENCED");
    const blocks = source.match(/^FENCED|^ +```\w|^(?! {4}).+\n\n {4,}(?!```)/gm) ?? [];
    const shown = pages.get(path.join(site, page)).match(/<pre/g) ?? [];
    assert.ok(shown.length >= blocks.length, `${page} shows a block of code as a paragraph`);
  }
});
