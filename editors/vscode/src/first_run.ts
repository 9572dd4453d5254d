// The commands of the walkthrough: a sample to try, and settings for one's own shaders.
import * as vscode from "vscode";
import { findExecutable } from "./executable";

export async function openSample(context: vscode.ExtensionContext): Promise<void> {
  const sample = await vscode.workspace.openTextDocument(context.asAbsolutePath("walkthrough/sample.frag"));
  const copy = await vscode.workspace.openTextDocument({ language: "glsl", content: sample.getText() });
  await vscode.window.showTextDocument(copy, vscode.ViewColumn.One);
}

/** Opens the settings that a folder has, or else writes them first. */
export async function writeSettings(context: vscode.ExtensionContext): Promise<void> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) {
    throw new Error("Open the folder of your shaders first.");
  }
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) {
    return;
  }
  const entries = await vscode.workspace.fs.readDirectory(folder.uri);
  if (entries.some(([name]) => name === "shaderd.json")) {
    void vscode.window.showInformationMessage("This folder has a shaderd.json already. It is left as it is.");
  } else {
    const executable = await findExecutable(context);
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Reading the shaders" }, () =>
      executable.run(["init", folder.uri.fsPath]),
    );
  }
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder.uri, "shaderd.json"));
}
