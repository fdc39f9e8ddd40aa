-- Run by `nvim -l` in a workspace. It prints what it sees as JSON, and fails if something never happens.

local TIMEOUT = 120000
local seen = {}

local function wait(what, condition)
  assert(vim.wait(TIMEOUT, condition, 20), "never happened: " .. what)
end

local function finding(code)
  return vim.iter(vim.diagnostic.get(0)):find(function(diagnostic)
    return diagnostic.code == code
  end)
end

local function act(title)
  local is_first = true
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      local is_chosen = is_first and action.title:find(title, 1, true) ~= nil
      is_first = is_first and not is_chosen
      return is_chosen
    end,
  })
end

dofile(arg[1])
vim.cmd.edit("AGENTS.md")
wait("a diagnostic", function() return finding("import-missing") end)
local client, missing = vim.lsp.get_clients({ bufnr = 0 })[1], finding("import-missing")
seen.underlined = vim.fn.getline(missing.lnum + 1):sub(missing.col + 1, missing.end_col)

vim.fn.search("@docs/build.md")
local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
seen.hover = client:request_sync("textDocument/hover", position, TIMEOUT, 0).result.contents.value

vim.fn.writefile({ "Back again." }, "docs/gone.md")
wait("the finding clears", function() return not finding("import-missing") end)

local source = vim.api.nvim_get_current_buf()
act("what Radian reads")
wait("the preview opens", function() return vim.api.nvim_get_current_buf() ~= source end)
seen.preview = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), "\n")

vim.cmd.edit(".agents/skills/ship/SKILL.md")
wait("a diagnostic in the skill", function() return finding("skill-name-invalid") end)
local invalid = finding("skill-name-invalid")
vim.api.nvim_win_set_cursor(0, { invalid.lnum + 1, invalid.col })
act("ship")
wait("the fix clears it", function() return not finding("skill-name-invalid") end)
seen.fixed = vim.fn.getline(invalid.lnum + 1)

io.stdout:write(vim.json.encode(seen))
