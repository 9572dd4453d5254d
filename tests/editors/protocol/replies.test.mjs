// Holds every kind of reply against the published types of LSP 3.17: the replies are written out as TypeScript, which
// the compiler then checks. Usage: SHADERD=SERVER node --test
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import ts from "typescript";
import lsp from "vscode-languageserver-protocol/node.js";

const here = fileURLToPath(new URL(".", import.meta.url));
const project = join(here, "..", "project");

const capabilities = {
  textDocument: {
    diagnostic: {},
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ["quickfix"] } } },
    completion: { completionItem: { snippetSupport: true, labelDetailsSupport: true } },
    documentSymbol: { hierarchicalDocumentSymbolSupport: true },
    rename: { prepareSupport: true },
    signatureHelp: { signatureInformation: { parameterInformation: { labelOffsetSupport: true } } },
  },
};
const aboutDocument = [
  "DocumentDiagnostic", "DocumentSymbol", "DocumentLink", "FoldingRange", "CodeLens", "SemanticTokens",
  "SemanticTokensRange", "InlayHint", "CodeAction", "DocumentFormatting", "DocumentRangeFormatting",
];
const aboutPosition = [
  "Hover", "Completion", "SignatureHelp", "Definition", "Declaration", "TypeDefinition", "References",
  "DocumentHighlight", "PrepareRename", "Rename", "CallHierarchyPrepare", "SelectionRange",
];

/** The same for two values that differ only in their strings and in how often their elements repeat. */
function shapeOf(value) {
  if (Array.isArray(value)) {
    return `[${[...new Set(value.map(shapeOf))].sort().join()}]`;
  }
  if (value === null || typeof value !== "object") {
    return typeof value === "number" && value >= 0 ? "count" : typeof value === "string" ? "text" : String(value);
  }
  const members = Object.entries(value).map(([key, member]) => `${key}:${key === "kind" ? member : shapeOf(member)}`);
  return `{${members.join()}}`;
}

function oneOfEachShape(values) {
  return [...new Map(values.map((value) => [shapeOf(value), value])).values()];
}

class Recorder {
  #server = spawn(process.env.SHADERD, [], { stdio: ["pipe", "pipe", "inherit"] });
  connection = lsp.createProtocolConnection(this.#server.stdout, this.#server.stdin);
  replies = new Map();

  constructor() {
    this.connection.onRequest(() => null);
    this.connection.listen();
  }

  async ask(name, params) {
    try {
      const reply = await this.connection.sendRequest(lsp[`${name}Request`].method, params);
      this.replies.set(name, oneOfEachShape([...(this.replies.get(name) ?? []), reply]));
      return reply;
    } catch (error) {
      assert.equal(error.code, lsp.LSPErrorCodes.RequestFailed, `${name}: ${error.message}`);
      return null;
    }
  }

  async askEverything(uri, text, stride) {
    const lines = text.split("\n");
    const range = { start: { line: 0, character: 0 }, end: { line: lines.length, character: 0 } };
    const common = { textDocument: { uri }, range, options: { tabSize: 2, insertSpaces: true }, newName: "renamed" };
    for (const name of aboutDocument) {
      await this.ask(name, { ...common, context: { diagnostics: [] } });
    }
    const words = lines.flatMap((line, index) => [...line.matchAll(/\w+|$/g)].map((word) => [index, word.index]));
    for (const [line, character] of words.filter((_, index) => (words.length - 1 - index) % stride === 0)) {
      const position = { line, character };
      for (const name of aboutPosition) {
        await this.followUp(name, await this.ask(name, { textDocument: { uri }, position, positions: [position], newName: "renamed" }));
      }
    }
  }

  async followUp(name, reply) {
    if (name === "CallHierarchyPrepare" && reply) {
      await this.ask("CallHierarchyIncomingCalls", { item: reply[0] });
      await this.ask("CallHierarchyOutgoingCalls", { item: reply[0] });
    } else if (name === "Completion" && reply?.items.length) {
      await this.ask("CompletionResolve", reply.items.at(-1));
    }
  }

  stop() {
    this.connection.dispose();
    this.#server.kill();
  }
}

function typeErrorsIn(replies) {
  const fewerItems = (key, value) => (key === "items" ? oneOfEachShape(value) : value);
  const calls = [...replies].flatMap(([name, values]) =>
    values.map((value) => `fits(lsp.${name}Request.type, ${JSON.stringify(value, fewerItems)});`),
  );
  const source = `import * as lsp from "vscode-languageserver-protocol";
    declare function fits<P, R, E>(type: lsp.RequestType<P, R, E>, reply: NoInfer<R>): void;
    ${calls.join("\n")}`;
  const path = join(here, "replies.ts");
  const options = { strict: true, noEmit: true, skipLibCheck: true, module: ts.ModuleKind.Preserve, types: [] };
  const host = ts.createCompilerHost(options);
  const readFile = host.readFile;
  host.readFile = (name) => (name === path ? source : readFile(name));
  const errors = ts.getPreEmitDiagnostics(ts.createProgram([path], options, host));
  return errors.map((error) => ts.flattenDiagnosticMessageText(error.messageText, "\n"));
}

test("the check itself refuses a null where a field should be absent", () => {
  assert.equal(typeErrorsIn(new Map([["Hover", [{ contents: "text", range: null }]]])).length, 1);
});

for (const [client, clientCapabilities] of Object.entries({ rich: capabilities, bare: {} })) {
  test(`every reply to a ${client} client fits its type, in half-typed files too`, async (context) => {
    const recorder = new Recorder();
    context.after(() => recorder.stop());
    await recorder.ask("Initialize", { processId: null, rootUri: pathToFileURL(project).href, capabilities: clientCapabilities });
    await recorder.connection.sendNotification("initialized", {});
    for (const name of ["toon.frag", "blit.hlsl"]) {
      const uri = pathToFileURL(join(project, name)).href;
      const text = readFileSync(join(project, name), "utf8");
      await recorder.connection.sendNotification("textDocument/didOpen", { textDocument: { uri, languageId: "", version: 0, text } });
      await recorder.askEverything(uri, text, 1);
      for (let length = 0; length < text.length; length += 3) {
        const change = { textDocument: { uri, version: length + 1 }, contentChanges: [{ text: text.slice(0, length) }] };
        await recorder.connection.sendNotification("textDocument/didChange", change);
        await recorder.askEverything(uri, text.slice(0, length), Infinity);
      }
    }
    await recorder.ask("WorkspaceSymbol", { query: "diff" });
    assert.deepEqual(typeErrorsIn(recorder.replies), []);
  });
}
