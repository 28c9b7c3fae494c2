local T = {}

function T.equal(actual, expected)
  assert(vim.deep_equal(actual, expected), ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)))
end

function T.contains(text, part)
  assert(text:find(part, 1, true), ("expected %q in:\n%s"):format(part, text))
end

---Repeats `attempt` until it stops failing.
function T.eventually(attempt)
  vim.wait(tonumber(vim.env.PATIENCE_MS), function()
    return (pcall(attempt))
  end, 100)
  attempt()
end

function T.text(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer or 0, 0, -1, true), "\n")
end

---Puts the cursor where `text` first starts.
function T.go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, "not in the file: " .. text)
end

function T.type(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

return T
