-- Takes the place of the LÖVE example's main.lua, which run.sh renames. It plays the real game with a fixed clock,
-- edits the level meanwhile, and saves what the window showed into $SCREENSHOTS.

local Game = require("game")
local game, printed

local new = Game.new
function Game.new(level)
  game = new(level, 7)
  return game
end

for _, name in ipairs({ "print", "printf" }) do
  local draw = love.graphics[name]
  love.graphics[name] = function(text, ...)
    printed = printed .. text .. "\n"
    draw(text, ...)
  end
end

require("example")

local function play(seconds)
  for _ = 1, seconds * 60 do love.update(1 / 60) end
end

local function expect_on_screen(text, picture)
  printed = ""
  love.draw()
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(os.getenv("SCREENSHOTS") .. "/" .. picture .. ".png", "wb"))
    file:write(image:encode("png"):getString())
    file:close()
  end)
  love.graphics.present()
  assert(printed:find(text, 1, true), ("the window lacks %q, and shows:\n%s"):format(text, printed))
end

local function write(path, text)
  local file = assert(io.open(love.filesystem.getSource() .. "/" .. path, "w"))
  file:write(text)
  file:close()
  play(1)
end

local function edit(old, replacement)
  local source, count = love.filesystem.read("arena.wave"):gsub(old, replacement)
  assert(count > 0, "the level has no " .. old)
  write("arena.wave", source)
end

local function test()
  love.load()
  love.keypressed("tab")
  play(4.5)
  assert(#game.enemies > 0 and next(game.markers), "there should be enemies, and markers of more")
  expect_on_screen("Wave 1 of 4", "love-why")
  expect_on_screen("the end of swarm: not cleared", "love-why")
  love.keypressed("tab")

  edit("repeat 3", "repeat 3s")
  expect_on_screen("arena.wave:17:", "love-error")
  edit("^(.*)repeat 3s", 'import "tuning.wave"\n%1repeat swarms')
  expect_on_screen("tuning.wave", "love-missing")
  write("tuning.wave", "const swarms: 2")
  expect_on_screen("Wave 1 of 3", "love-reloaded")

  game.player.hearts = 0
  play(0.1)
  expect_on_screen("Back to the checkpoint", "love-restarted")

  for _ = 1, 200 do
    game.player.hearts = 5
    play(0.5)
    collectgarbage()
  end
  expect_on_screen("You win", "love-won")
end

function love.run()
  local passed, problem = xpcall(test, debug.traceback)
  print(passed and "The LÖVE game plays to its end, and reloads its level." or problem)
  return function() return passed and 0 or 1 end
end

function love.errorhandler(problem)
  print(problem)
  os.exit(1)
end
