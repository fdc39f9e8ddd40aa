-- agentreads for Neovim 0.11 or later. Copy this file to ~/.config/nvim/plugin/agentreads.lua.

-- The agents also read AGENTS.MD, CLAUDE.MD and Cursor's rules, which have no file type otherwise.
vim.filetype.add({ extension = { MD = "markdown", mdc = "markdown" }, filename = { [".cursorrules"] = "markdown" } })

vim.lsp.config("agentreads", {
  cmd = { "agentreads", "serve", "--stdio" },
  -- TOML and JSON for the agents' settings, text for imported files. Files that no agent reads get no findings.
  filetypes = { "markdown", "text", "toml", "json", "jsonc" },
  root_markers = { ".git" },
  -- These outrank the project's agentreads.toml:
  -- settings = { agentreads = { agents = { "claude", "codex" } } },
})
vim.lsp.enable("agentreads")
