-- The rules of the game. Wavesmith says what spawns; this moves it, and reports what dies.

local ffi = require("ffi")
local wavesmith = require("wavesmith")

local PLAYER_SPEED, PLAYER_SIZE, RANGE, SHOT_GAP, HEARTS = 220, 12, 190, 0.16, 5
local DEFAULT_STATS = { hp = 1, speed = 60, size = 10, colour = { 1, 1, 1 } }

local Game = {}
Game.__index = Game

---@param level ffi.cdata*
---@param seed integer
function Game.new(level, seed)
  local self = setmetatable({ director = wavesmith.new_director(level, seed), tick = ffi.new("WavesmithTick") }, Game)
  self.step_length = 1 / wavesmith.ask("uint32_t", wavesmith.level_tick_rate, level)
  self:clear()
  return self
end

function Game:clear()
  self.player = { x = 480, y = 320, size = PLAYER_SIZE, hearts = HEARTS, next_shot = 0 }
  self.enemies, self.markers = {}, {}
end

--- Goes on with an edited level, and returns what could not be carried over.
---@param level ffi.cdata*
---@return string[]
function Game:reload(level)
  self.step_length = 1 / wavesmith.ask("uint32_t", wavesmith.level_tick_rate, level)
  return wavesmith.strings("WavesmithLoss", "message", wavesmith.director_reload, self.director, level)
end

--- A ticket's bytes, which can be compared and can be a table's key.
local function key_of(ticket)
  return ffi.string(ticket.bytes, ffi.sizeof(ticket))
end

function Game:properties(order)
  local record = wavesmith.ask("const WavesmithValue*", wavesmith.director_properties, self.director, order)
  return setmetatable(wavesmith.to_lua(record), { __index = DEFAULT_STATS })
end

function Game:on_event(event)
  if event.type == wavesmith.EVENT_INCOMING then
    local order = event.order
    local marker = { x = order.position.x, y = order.position.y, stats = self:properties(order) }
    self.markers[key_of(order.ticket)] = marker
  elseif event.type == wavesmith.EVENT_EMIT and ffi.string(event.name) == "banner" then
    self.banner = { text = wavesmith.to_lua(event.payload).text, left = 2.5 }
  end
end

function Game:spawn(order)
  local stats = self:properties(order)
  self.markers[key_of(order.ticket)] = nil
  for _ = 1, order.count do
    -- The order is gone after the next tick, so the ticket is copied.
    local enemy = { ticket = ffi.new("WavesmithTicket", order.ticket), stats = stats, hp = stats.hp }
    enemy.x, enemy.y = order.position.x, order.position.y
    table.insert(self.enemies, enemy)
  end
end

function Game:dismiss(ticket)
  self.markers[key_of(ticket)] = nil
  for index = #self.enemies, 1, -1 do
    if key_of(self.enemies[index].ticket) == key_of(ticket) then self:remove(index, wavesmith.FATE_DESPAWNED) end
  end
end

function Game:remove(index, fate)
  wavesmith.director_report(self.director, table.remove(self.enemies, index).ticket, fate, 0)
end

local function distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2)
end

function Game:move_enemies()
  local player = self.player
  for index = #self.enemies, 1, -1 do
    local enemy = self.enemies[index]
    local away = distance(enemy, player)
    if away < enemy.stats.size + player.size then
      player.hearts = player.hearts - 1
      self:remove(index, wavesmith.FATE_KILLED)
    else
      local share = enemy.stats.speed * self.step_length / away
      enemy.x, enemy.y = enemy.x + (player.x - enemy.x) * share, enemy.y + (player.y - enemy.y) * share
    end
  end
end

function Game:shoot()
  local player, nearest, reach = self.player, nil, RANGE
  player.next_shot = player.next_shot - self.step_length
  if player.next_shot > 0 then return end
  for index, enemy in ipairs(self.enemies) do
    if distance(enemy, player) < reach then nearest, reach = index, distance(enemy, player) end
  end
  player.target = self.enemies[nearest]
  if not nearest then return end

  local enemy = player.target
  player.next_shot, enemy.hp = SHOT_GAP, enemy.hp - 1
  if enemy.hp <= 0 then
    self:remove(nearest, wavesmith.FATE_KILLED)
  else
    wavesmith.director_report_health(self.director, enemy.ticket, enemy.hp, enemy.stats.hp)
  end
end

--- One fixed step. The player moves in the direction (dx, dy).
---@param dx number
---@param dy number
function Game:step(dx, dy)
  local player, tick = self.player, self.tick
  local stride = PLAYER_SPEED * self.step_length / math.max(1, math.sqrt(dx * dx + dy * dy))
  player.x = math.min(math.max(player.x + dx * stride, 20), 940)
  player.y = math.min(math.max(player.y + dy * stride, 60), 580)

  wavesmith.director_set_focus(self.director, player.x, player.y, 0)
  wavesmith.director_tick(self.director, nil, tick)
  for index = 0, tonumber(tick.event_count) - 1 do self:on_event(tick.events[index]) end
  for index = 0, tonumber(tick.order_count) - 1 do self:spawn(tick.orders[index]) end
  for index = 0, tonumber(tick.dismissed_count) - 1 do self:dismiss(tick.dismissed[index]) end

  self:move_enemies()
  self:shoot()
  if self.banner then self.banner.left = self.banner.left - self.step_length end
  if player.hearts <= 0 then
    wavesmith.director_restart_at_checkpoint(self.director)
    self:clear()
    self.banner = { text = "Back to the checkpoint", left = 2.5 }
  end
end

return Game
