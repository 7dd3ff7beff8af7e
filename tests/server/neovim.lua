-- Run by tests/scripts/neovim.sh. It quits with status 0 only if it reaches its end.

local PATIENCE_MS = 60000

---@param what string
---@param condition fun(): boolean
local function wait_for(what, condition)
  assert(vim.wait(PATIENCE_MS, condition, 10), 'waited in vain for ' .. what)
end

---@param rule string
---@return vim.Diagnostic|nil
local function finding(rule)
  for _, diagnostic in ipairs(vim.diagnostic.get()) do
    if (diagnostic.code or diagnostic.user_data.lsp.code) == rule then
      return diagnostic
    end
  end
end

vim.cmd('edit docs/adr/0001-é.md')
wait_for('the first finding', function()
  return finding('missing-successor') ~= nil
end)
vim.api.nvim_buf_set_lines(0, 3, 3, true, { 'superseded-by: ADR-0002' })
wait_for('the finding', function()
  return finding('authored-inverse') ~= nil
end)
assert(finding('authored-inverse').lnum == 3)

--- Stands in for the person who chooses from the menu.
---@param items table[]
---@param options { format_item: fun(item: table): string }
---@param choose fun(item: table)
function vim.ui.select(items, options, choose)
  assert(options.format_item(items[1]):find('^Fix: '), vim.inspect(items))
  choose(items[1])
end

vim.api.nvim_win_set_cursor(0, { 4, 0 })
vim.lsp.buf.code_action()
wait_for('the fix', function()
  return vim.fn.bufloaded('docs/adr/0002-b.md') == 1 and finding('authored-inverse') == nil
end)
assert(vim.fn.readfile('docs/adr/0002-b.md')[3] == 'supersedes: []', 'the server wrote a file')
vim.cmd('wqall')
