-- Draws the game, its HUD and the overlay from `why`.

local wavesmith = require("wavesmith")

local graphics = love.graphics
local small, large = graphics.newFont(14), graphics.newFont(28)

local function set_colour(stats, opacity)
  graphics.setColor(stats.colour[1], stats.colour[2], stats.colour[3], opacity)
end

local function draw_arena(game)
  for _, marker in pairs(game.markers) do
    set_colour(marker.stats, 0.45 + 0.25 * math.sin(love.timer.getTime() * 12))
    graphics.circle("line", marker.x, marker.y, marker.stats.size + 3)
  end
  for _, enemy in ipairs(game.enemies) do
    set_colour(enemy.stats, 0.35)
    graphics.circle("fill", enemy.x, enemy.y, enemy.stats.size)
    set_colour(enemy.stats, 1)
    graphics.circle("fill", enemy.x, enemy.y, enemy.stats.size * math.sqrt(enemy.hp / enemy.stats.hp))
  end
  local player = game.player
  graphics.setColor(0.4, 0.8, 1)
  graphics.circle("fill", player.x, player.y, player.size)
  if player.target and player.next_shot > 0.08 then
    graphics.line(player.x, player.y, player.target.x, player.target.y)
  end
end

local function draw_hud(game)
  graphics.setColor(1, 0.4, 0.45)
  for heart = 1, game.player.hearts do graphics.circle("fill", 960 - 22 * heart, 22, 7) end

  local wave = wavesmith.ask("WavesmithWave", wavesmith.director_wave, game.director)
  local progress = wavesmith.ask("WavesmithProgress", wavesmith.director_progress, game.director)
  graphics.setColor(1, 1, 1)
  if wave then
    local total = wave.total == wavesmith.ABSENT and "" or " of " .. tonumber(wave.total)
    graphics.print(("Wave %d%s    %d left"):format(wave.number, total, tonumber(progress.remaining)), small, 16, 14)
  end
  local banner = game.banner and game.banner.left > 0 and game.banner.text
  graphics.printf(progress.finished and "You win. R plays again." or banner or "", large, 0, 110, 960, "center")
  graphics.setColor(1, 1, 1, 0.5)
  graphics.printf("Arrows or WASD: move    Tab: why    R: restart", small, 0, 14, 960, "center")
end

---@param game table
---@param shows_why boolean
---@param notice string what the last reload had to say
return function(game, shows_why, notice)
  graphics.clear(0.07, 0.08, 0.11)
  draw_arena(game)
  draw_hud(game)
  if shows_why then
    local lines = wavesmith.strings("WavesmithStatus", "description", wavesmith.director_why, game.director, nil)
    graphics.setColor(0.7, 0.9, 1)
    graphics.print(table.concat(lines, "\n"), small, 16, 48)
  end
  graphics.setColor(1, 0.75, 0.4)
  graphics.printf(notice, small, 16, 480, 928)
end
