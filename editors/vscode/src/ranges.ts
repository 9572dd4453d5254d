// Converts the protocol's ranges to the editor's.
import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";

export function toRange({ start, end }: lsp.Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function lineRange(line: number): vscode.Range {
  return new vscode.Range(line, 0, line, 0);
}
