// The tree of each agent's load, for the folder that the active file belongs to.

import * as vscode from "vscode";
import { activeFile, coalesced, reveal } from "./editors";
import { openPreview } from "./preview/commands";
import type { Previews } from "./preview/documents";
import { type PreviewParams, type Target, type TreeNode, treeRequest } from "./protocol";
import type { Server } from "./server";

const KIND_ICONS = {
  agent: "hubot",
  file: "file",
  import: "arrow-small-right",
  skills: "library",
  skill: "zap",
  subagents: "organization",
  subagent: "person",
  note: "blank",
};
const STATE_ICONS = {
  cut: new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground")),
  failed: new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground")),
  idle: new vscode.ThemeIcon("circle-slash", new vscode.ThemeColor("disabledForeground")),
};

class Item extends vscode.TreeItem {
  readonly children: Item[];
  preview?: PreviewParams;

  /** The id lets VS Code keep what the user has folded. */
  constructor(node: TreeNode, id: string, isOpen: boolean) {
    const { None, Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    super(node.label, node.children.length ? (isOpen ? Expanded : Collapsed) : None);
    this.id = id;
    this.description = node.description;
    this.tooltip = node.tooltip;
    this.contextValue = node.kind;
    this.iconPath = node.state === "loaded" ? new vscode.ThemeIcon(KIND_ICONS[node.kind]) : STATE_ICONS[node.state];
    if (node.target) {
      this.command = { command: "agentreads.tree.open", title: "Open", arguments: [node.target] };
    }
    this.children = node.children.map((child, index) => new Item(child, `${id}/${index}`, true));
  }
}

export function registerTree(server: Server, previews: Previews): vscode.Disposable {
  let roots: Item[] = [];
  let shown = "";
  let uri: string | undefined;
  let clicked: string | undefined;
  const changed = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<Item>("agentreads.tree", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getTreeItem: (item) => item,
      getChildren: (item) => item?.children ?? roots,
    },
  });

  const refresh = coalesced(async () => {
    const tree = view.visible ? await server.ask(treeRequest, { uri }) : undefined;
    const answer = JSON.stringify(tree ?? null);
    if (!view.visible || answer === shown) {
      return;
    }
    shown = answer;
    const hasChoice = tree?.loads.some((load) => load.inUse);
    roots = (tree?.loads ?? []).map(({ agent, inUse, root }, index) => {
      const item = new Item(root, agent, hasChoice ? inUse : index === 0);
      item.preview = tree ? { uri: tree.folder.uri, agent } : undefined;
      return item;
    });
    view.description = tree ? `started in ${tree.folder.name}` : undefined;
    changed.fire();
  });

  const follow = () => {
    const active = activeFile()?.uri.toString();
    // A click on an outer file must not take the tree away from under the pointer.
    if (active && active !== clicked) {
      uri = active;
      clicked = undefined;
    }
    refresh();
  };
  follow();

  return vscode.Disposable.from(
    view,
    changed,
    server.onDidChange(refresh),
    view.onDidChangeVisibility(refresh),
    vscode.window.onDidChangeActiveTextEditor(follow),
    vscode.commands.registerCommand("agentreads.tree.open", (target: Target) => {
      clicked = vscode.Uri.parse(target.uri).toString();
      return reveal(target);
    }),
    vscode.commands.registerCommand(
      "agentreads.tree.showPreview",
      ({ preview }: Item) => preview && openPreview(previews, preview),
    ),
  );
}
