// A view in the side bar that shows the server's answer about the subject as rows.

import * as vscode from "vscode";
import type { RequestType } from "vscode-languageclient/node";
import { coalesced } from "../editors";
import type { PreviewParams, Target, ViewParams } from "../protocol";
import type { Server } from "../server";
import { OPEN_ROW, type Subject } from "./subject";

export interface Row {
  label: string;
  description: string;
  tooltip: string;
  icon?: vscode.ThemeIcon | vscode.Uri;
  target?: Target | null;
  /** Set on an agent's row. */
  preview?: PreviewParams;
  isFolded?: boolean;
  children?: Row[];
}

export interface Content {
  description?: string;
  message?: string;
  rows: Row[];
}

export class Item extends vscode.TreeItem {
  readonly children: Item[];

  constructor(
    readonly row: Row,
    id: string,
  ) {
    const { None, Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    super(row.label, row.children?.length ? (row.isFolded ? Collapsed : Expanded) : None);
    this.id = id;
    this.description = row.description;
    this.tooltip = row.tooltip;
    this.iconPath = row.icon;
    this.contextValue = row.preview && "agent";
    this.command = row.target ? { command: OPEN_ROW, title: "Open", arguments: [row.target] } : undefined;
    this.children = items(row.children ?? [], id);
  }
}

/** Agents in use start unfolded or, with none in use, the first. */
export function isFolded(load: { inUse: boolean }, loads: { inUse: boolean }[]): boolean {
  return !load.inUse && load !== loads[0];
}

export function registerView<Answer>(
  id: string,
  server: Server,
  subject: Subject,
  request: RequestType<ViewParams, Answer | null, void>,
  present: (answer: Answer) => Content,
): vscode.Disposable {
  let roots: Item[] = [];
  let shown = "";
  let lastAnswered: string | undefined;
  const changed = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<Item>(id, {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (item) => item,
      getChildren: (item) => item?.children ?? roots,
    },
  });

  // The server still starts in an instruction file's own folder. A source file is seen from the root, as `why` sees it.
  const askAbout = (uri: string | undefined) => server.ask(request, { uri, fromRoot: true });

  /** For a file outside the project the server has no answer, and the view stays with the last one that had. */
  const ask = async () => {
    const { uri } = subject;
    const answer = await askAbout(uri);
    if (answer) {
      lastAnswered = uri;
    }
    return answer === null && uri !== lastAnswered ? askAbout(lastAnswered) : answer;
  };

  const refresh = coalesced(async () => {
    if (!view.visible) {
      return;
    }
    if (!shown) {
      view.message = "Reading the project…"; // A large project's first ranking takes seconds.
    }
    const answer = await ask();
    // With no rows and no message, VS Code shows the manifest's welcome text, which has a button to restart.
    const content: Content = answer ? present(answer) : { rows: [], message: whyEmpty(server, answer) };
    const text = JSON.stringify(content);
    if (text !== shown) {
      shown = text;
      roots = items(content.rows, "");
      view.description = content.description;
      view.message = content.message;
      changed.fire();
    }
  });

  return vscode.Disposable.from(
    view,
    changed,
    server.onDidChange(refresh),
    subject.onDidChange(refresh),
    view.onDidChangeVisibility(refresh),
  );
}

function whyEmpty(server: Server, answer: unknown): string | undefined {
  if (answer === null) {
    return "Open a folder or an instruction file.";
  }
  return server.problem ? undefined : server.whyNoAnswer();
}

/** By its id VS Code keeps a row folded, also when rows come and go above it. */
function items(rows: Row[], parent: string): Item[] {
  const counts = new Map<string, number>();
  return rows.map((row) => {
    // VS Code would also keep a row folded that had no children, or an agent that was not in use.
    const key = JSON.stringify([row.label, Boolean(row.children?.length), row.isFolded]);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return new Item(row, `${parent}/${key}${count}`);
  });
}
