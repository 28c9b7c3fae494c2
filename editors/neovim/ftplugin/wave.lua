vim.bo.commentstring = "// %s"
vim.bo.comments = ":///,://"
vim.bo.expandtab = true
vim.bo.shiftwidth = 2
vim.bo.softtabstop = 2
vim.bo.indentexpr = "v:lua.require'wavesmith.indent'.of_line(v:lnum)"
vim.bo.indentkeys = "0},0],0),o,O,!^F"
vim.b.undo_ftplugin = "setlocal cms< com< et< sw< sts< inde< indk< fde< | lua vim.treesitter.stop()"

local problem = require("wavesmith.parser").load()
if problem then
  vim.notify_once("Wavesmith could not build its parser, so colours are missing: " .. problem, vim.log.levels.WARN)
else
  vim.treesitter.start()
  vim.wo[0][0].foldexpr = "v:lua.vim.treesitter.foldexpr()"
end

-- Neovim itself only logs a server that it cannot find.
local command = vim.lsp.config and vim.lsp.config.wavesmith.cmd
if type(command) == "table" and vim.fn.executable(command[1]) == 0 then
  local message = "Wavesmith cannot find `%s`, so .wave files get no checks or previews. Install it, or add it to PATH."
  vim.notify_once(message:format(command[1]), vim.log.levels.WARN)
end
