local original = table.concat(vim.fn.readfile("level.wave"), "\n")
vim.cmd.edit("level.wave")

local function floating_text()
  local window = assert(vim.b.lsp_floating_preview, "no hover is open")
  return T.text(vim.api.nvim_win_get_buf(window))
end

-- Inlay hints: grunt weighs 6 of 10 once brute has joined.
T.eventually(function()
  T.contains(vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 0 })), "60%")
end)

-- A diagnostic, and its quick fix.
T.go_to("horde\\n  rate")
T.type("cwhord<Esc>")
T.eventually(function()
  local found = vim.diagnostic.get(0)
  T.equal(#found, 1)
  T.equal({ found[1].lnum, found[1].col, found[1].end_col }, { 8, 9, 13 })
  T.contains(found[1].message, "hord")
end)
vim.lsp.buf.code_action({ apply = true })
T.eventually(function()
  T.equal(T.text(), original)
  T.equal(vim.diagnostic.get(0), {})
end)

-- A ramp's hover: halfway from 30 to 120, with a plot in text and no image.
T.go_to("-> 120")
T.type("K")
local hover
T.eventually(function()
  hover = floating_text()
end)
T.contains(hover, "75/min")
T.contains(hover, "▅")
assert(not hover:find("base64"), hover)

T.go_to("horde")
vim.lsp.buf.rename("swarm")
T.eventually(function()
  T.equal(T.text(), (original:gsub("horde", "swarm")))
end)

local tidy = T.text()
T.go_to("rate")
T.type("ccrate :30/min->120/min<Esc>")
vim.lsp.buf.format({ timeout_ms = tonumber(vim.env.PATIENCE_MS) })
T.equal(T.text(), tidy)
