// A read-only document with the typed tree of a shader, which follows its edits.
import * as vscode from "vscode";
import { derivedUri, sourceUri } from "./documents";
import { astRequest } from "./protocol";
import type { Server } from "./server";

const scheme = "shaderd-ast";

export function provideSyntaxTrees(context: vscode.ExtensionContext, server: Server): void {
  const changed = new vscode.EventEmitter<vscode.Uri>();
  context.subscriptions.push(
    changed,
    server.onDidChangeDocument((source) => changed.fire(treeUri(source))),
    vscode.workspace.registerTextDocumentContentProvider(scheme, {
      onDidChange: changed.event,
      async provideTextDocumentContent(uri) {
        const source = await vscode.workspace.openTextDocument(sourceUri(uri));
        const tree = await server.request(astRequest, source, {});
        return tree.text;
      },
    }),
  );
}

export async function showSyntaxTree(source: vscode.TextDocument): Promise<void> {
  const placement = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  await vscode.window.showTextDocument(treeUri(source.uri), placement);
}

function treeUri(source: vscode.Uri): vscode.Uri {
  return derivedUri(source, scheme, ".tree");
}
