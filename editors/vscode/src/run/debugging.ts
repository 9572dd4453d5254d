// Starts `shaderd debug` on the pixel or thread that the user is looking at. No launch.json is needed.
import * as vscode from "vscode";
import { editorsShowing, fileName, sameUri } from "../documents";
import { findExecutable } from "../executable";
import { serverSettings } from "../settings";
import type { Statuses } from "../statuses";
import type { Runs } from "./runs";

const defaults = { type: "shaderd", request: "launch", name: "Debug Shader" };

export function provideDebugging(context: vscode.ExtensionContext, statuses: Statuses, runs: Runs): void {
  /** What the editor knows of a shader. A launch configuration is laid over it. */
  function stateOf(source: vscode.TextDocument, configuration: vscode.DebugConfiguration): object {
    const scene = runs.find(source)?.scene;
    const { variant, includer, selection } = statuses.of(source) ?? {};
    const namesInvocation = "pixel" in configuration || "thread" in configuration;
    scene?.setPlaying(false);
    return {
      ...scene?.params,
      ...(namesInvocation ? {} : scene?.invocation),
      text: source.getText(),
      variant,
      macros: selection?.macros,
      includer: includer && vscode.Uri.parse(includer).fsPath,
    };
  }

  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("shaderd", {
      async createDebugAdapterDescriptor({ workspaceFolder }) {
        const { command, args, env } = (await findExecutable(context)).commandLine("debug");
        return new vscode.DebugAdapterExecutable(command, args, { env, cwd: workspaceFolder?.uri.fsPath });
      },
    }),
    vscode.debug.registerDebugConfigurationProvider("shaderd", {
      resolveDebugConfiguration: (_folder, configuration) => ({
        ...defaults,
        ...configuration,
        program: (configuration.program as unknown) ?? pathOf(runs.activeShader()),
      }),
      resolveDebugConfigurationWithSubstitutedVariables(folder, configuration) {
        const program = vscode.Uri.file(String(configuration.program));
        const source = vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, program));
        const editorState = { settings: serverSettings(), root: folder?.uri.fsPath };
        return { ...editorState, ...(source && stateOf(source, configuration)), ...configuration };
      },
    }),
  );
}

export async function startDebugging(source: vscode.TextDocument, stopOnNan: boolean): Promise<void> {
  const configuration = { ...defaults, program: pathOf(source), stopOnNan };
  // The debugger opens files in the active group, where they would cover the picture.
  await vscode.window.showTextDocument(source, editorsShowing(source.uri)[0]?.viewColumn);
  await vscode.debug.startDebugging(vscode.workspace.getWorkspaceFolder(source.uri), configuration);
}

function pathOf(source: vscode.TextDocument | undefined): string {
  if (!source || source.isUntitled) {
    throw new Error(source ? `Save ${fileName(source.uri)} to debug it.` : "Open a shader to debug it.");
  }
  return source.uri.fsPath;
}
