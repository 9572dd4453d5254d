// The editor's settings, in the shape of shaderd.json.
import * as vscode from "vscode";

/** The `shaderd.*` settings that are meant for the server. */
export function serverSettings(): Record<string, unknown> {
  const all = vscode.workspace.getConfiguration().get<Record<string, unknown>>("shaderd", {});
  const entries = Object.entries(all).filter(([key, value]) => key !== "server" && value !== null);
  return Object.fromEntries(entries);
}
