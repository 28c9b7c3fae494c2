-- Indents by brackets and not by the tree, which is broken while a block is still being typed.
local M = {}

---The line without its strings and comment.
---@param number integer
---@return string
local function code(number)
  return (vim.fn.getline(number):gsub("\\.", ""):gsub('"[^"]*"', '""'):gsub("//.*", ""))
end

---@param number integer
---@return integer columns
function M.of_line(number)
  local step = code(number):find("^%s*[]})]") and 0 or vim.fn.shiftwidth()
  local closed = 0
  for above = number - 1, 1, -1 do
    for bracket in code(above):reverse():gmatch("[][{}()]") do
      closed = closed + (bracket:find("[]})]") and 1 or -1)
      if closed < 0 then
        return vim.fn.indent(above) + step
      end
    end
  end
  return 0
end

return M
