import { cpSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { commitAll, makeFolder, projectRoot, writeFiles } from "./repo.js";

const shop = path.join(projectRoot, "fixtures/shop");

/** The edit that raises the German tax rate, which two of the shop's tests notice. */
export const taxEdit = {
  "src/tax.ts": readFileSync(path.join(shop, "src/tax.ts"), "utf8").replace("return 19", "return 21"),
};

/** A Git copy of the sample project on branch `main`, whose tests can run, with `edits` left in the working tree. */
export function makeShop(edits = {}, root = makeFolder()) {
  cpSync(shop, root, { recursive: true, filter: (file) => path.basename(file) !== "node_modules" });
  symlinkSync(path.join(projectRoot, "node_modules"), path.join(root, "node_modules"), "junction");
  commitAll(root);
  writeFiles(root, edits);
  return root;
}
