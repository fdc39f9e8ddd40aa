// Opening a preview, changing what it shows, and going back to a source.

import * as vscode from "vscode";
import { activeFile, reveal, SCHEME, visiblePreview, withoutIcons } from "../editors";
import { agentsRequest, foldersRequest, type PreviewParams } from "../protocol";
import type { Item } from "../views/view";
import { paramsOf, type Previews } from "./documents";

/** What a code lens or the status bar asks of the active file's preview. */
export interface PreviewOptions {
  agent?: string;
  atCut?: boolean;
}

export function registerPreviewCommands(previews: Previews): vscode.Disposable {
  const { registerCommand } = vscode.commands;
  const changing = (id: string, choose: (previews: Previews, uri: vscode.Uri) => Promise<Change>) =>
    registerCommand(id, async (uri = vscode.window.activeTextEditor?.document.uri) => {
      if (uri instanceof vscode.Uri && uri.scheme === SCHEME) {
        const change = await choose(previews, uri);
        await (change && openPreview(previews, { ...paramsOf(uri), ...change }));
      }
    });
  return vscode.Disposable.from(
    registerCommand("agentreads.showPreview", (given?: vscode.Uri | PreviewOptions) => showPreview(previews, given)),
    registerCommand("agentreads.tree.showPreview", ({ row }: Item) => row.preview && openPreview(previews, row.preview)),
    registerCommand("agentreads.preview.open", reveal),
    registerCommand("agentreads.preview.goToSource", () => goToSource(previews)),
    changing("agentreads.preview.chooseAgent", chooseAgent),
    changing("agentreads.preview.chooseFolder", chooseFolder),
    changing("agentreads.preview.chooseArguments", chooseArguments),
  );
}

async function openPreview(previews: Previews, params: PreviewParams, atCut = false): Promise<void> {
  const uri = await previews.prepare(params);
  if (!uri) {
    return;
  }
  const viewColumn = visiblePreview()?.viewColumn ?? vscode.ViewColumn.Beside;
  const editor = await vscode.window.showTextDocument(uri, { viewColumn, preserveFocus: true, preview: true });
  const preview = previews.get(uri);
  const cut = atCut ? preview?.marks.find((mark) => mark.kind === "cut") : undefined;
  const place = cut ?? preview?.runs.find((run) => vscode.Uri.parse(run.target.uri).toString() === params.uri);
  if (place) {
    const range = new vscode.Range(place.line, 0, place.line, 0);
    editor.revealRange(range, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }
}

async function showPreview(previews: Previews, given?: vscode.Uri | PreviewOptions): Promise<void> {
  const uri = given instanceof vscode.Uri ? given : (activeFile() ?? vscode.workspace.workspaceFolders?.[0])?.uri;
  const options = given instanceof vscode.Uri ? undefined : given;
  if (uri) {
    await openPreview(previews, { uri: uri.toString(), agent: options?.agent }, options?.atCut);
  } else {
    void vscode.window.showInformationMessage("Open a folder or an instruction file first.");
  }
}

async function goToSource(previews: Previews): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  const source = editor && previews.sourceOf(editor.document.uri, editor.selection.active.line);
  if (source) {
    await reveal(source);
  } else {
    vscode.window.setStatusBarMessage("This line is the agent's own, and comes from no file.", 4000);
  }
}

type Change = Partial<PreviewParams> | undefined;

async function chooseAgent(previews: Previews, uri: vscode.Uri): Promise<Change> {
  const agents = (await previews.server.ask(agentsRequest, { uri: paramsOf(uri).uri })) ?? [];
  const picked = await vscode.window.showQuickPick(
    agents.map(({ name, title, inUse }) => ({ name, label: title, description: inUse ? "in use" : "" })),
    { title: "Preview which agent?" },
  );
  return picked && { agent: picked.name };
}

async function chooseFolder(previews: Previews, uri: vscode.Uri): Promise<Change> {
  const folders = (await previews.server.ask(foldersRequest, { uri: paramsOf(uri).uri })) ?? [];
  const items = folders.map((folder) => ({ label: withoutIcons(folder.name), folder: folder.uri }));
  const picked = await vscode.window.showQuickPick([...items, { label: "Another folder…", folder: "" }], {
    title: "Where is the agent started?",
  });
  if (picked?.folder !== "") {
    return picked && { folder: picked.folder };
  }
  const defaultUri = folders[0] && vscode.Uri.parse(folders[0].uri);
  const found = await vscode.window.showOpenDialog({ canSelectFiles: false, canSelectFolders: true, defaultUri });
  return found?.[0] && { folder: found[0].toString() };
}

async function chooseArguments(previews: Previews, uri: vscode.Uri): Promise<Change> {
  const value = previews.get(uri)?.arguments ?? "";
  const typed = await vscode.window.showInputBox({ title: "Run the skill with which arguments?", value });
  return typed === undefined ? undefined : { arguments: typed };
}
