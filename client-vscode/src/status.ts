// The status bar: the active file's tightest budget, or why the server is not running.

import * as vscode from "vscode";
import { activeFile, coalesced } from "./editors";
import { type Status, statusRequest } from "./protocol";
import type { Server } from "./server";

const ICONS = { fine: "$(eye)", near: "$(warning)", over: "$(error)" };
const BACKGROUNDS = {
  fine: undefined,
  near: new vscode.ThemeColor("statusBarItem.warningBackground"),
  over: new vscode.ThemeColor("statusBarItem.errorBackground"),
};

export function registerStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right, 101);
  item.name = "agentreads";
  const refresh = coalesced(async () => {
    const document = activeFile();
    const status = document && (await server.ask(statusRequest, { uri: document.uri.toString() }));
    if (server.problem) {
      showProblem(item, server.problem);
    } else if (status) {
      server.serve(document);
      showStatus(item, status);
    } else {
      item.hide();
    }
    await vscode.commands.executeCommand("setContext", "agentreads.isRead", Boolean(status));
  });
  return vscode.Disposable.from(item, server.onDidChange(refresh), vscode.window.onDidChangeActiveTextEditor(refresh));
}

function showStatus(item: vscode.StatusBarItem, status: Status): void {
  const tooltip = new vscode.MarkdownString();
  for (const { title, detail } of status.agents) {
    // As code, a file's name can become neither a link nor an image.
    tooltip.appendMarkdown(`**${title}** \`${detail.replaceAll("`", "'")}\`  \n`);
  }
  tooltip.appendMarkdown("\n[Show what the agent reads](command:agentreads.showPreview)");
  tooltip.appendMarkdown(" · [Choose agents](command:agentreads.chooseAgents)");
  tooltip.isTrusted = { enabledCommands: ["agentreads.showPreview", "agentreads.chooseAgents"] };
  item.text = `${ICONS[status.level]} ${status.text}`;
  item.tooltip = tooltip;
  item.accessibilityInformation = { label: `agentreads: ${status.text}`, role: "button" };
  item.backgroundColor = BACKGROUNDS[status.level];
  item.command = "agentreads.chooseAgents";
  item.show();
}

function showProblem(item: vscode.StatusBarItem, problem: string): void {
  item.text = "$(debug-disconnect) agentreads";
  item.tooltip = `${problem} Click to try again.`;
  item.accessibilityInformation = { label: problem, role: "button" };
  item.backgroundColor = BACKGROUNDS.near;
  item.command = "agentreads.restart";
  item.show();
}
