@tool
@icon("icons/spawner.svg")
class_name WavesmithSpawner
extends Node
## Plays a [code].wave[/code] level: spawns a scene for each enemy, and reports when it is gone.
##
## Give it a [member level], and a scene for each kind under [b]Scenes[/b] in the Inspector. It
## works in 2D and in 3D, and ticks with the physics step, at any rate.
## [br][br]
## [b]Properties.[/b] A kind's properties set the exported variables of the same names, before
## the scene's [method Node._ready].
## [br][br]
## [b]Deaths.[/b] A scene that leaves the tree counts as killed. If it has a [member death_signal],
## it counts as killed when it emits that, and as despawned if it leaves without. See
## [WavesmithMember] for health, splitting and leashes.
## [br][br]
## [b]Places.[/b] The nodes in a group that is named after one of the level's spot sets replace
## that set. A [ReferenceRect], or a collision shape that is a rectangle or box, is a box. Any
## other node, such as a [Marker2D] or [Marker3D], is a point.
## [br][br]
## [b]Signals of the level[/b], the HUD and looking ahead are calls on the [member director]:
## [codeblock]
## $Spawner.director.set_signal("players", 2)
## $Label.text = "%d left" % $Spawner.director.progress().remaining
## [/codeblock]

## Emitted just before the first tick of a run. It is the time to set signals, or to record.
signal started
## Emitted for each order, before its members are spawned. A game that spawns by itself turns off
## [member auto_spawn] and acts on this.
signal ordered(order: WavesmithSpawnOrder)
## Emitted when a member's scene has entered the tree, also after a [method restore].
@warning_ignore("unused_signal")
signal spawned(member: WavesmithMember)
## Emitted when a member is reported as killed. Its node may have been freed by then.
@warning_ignore("unused_signal")
signal killed(member: WavesmithMember)
## Emitted when a [code]warn[/code] announces an order, which comes [param delay] seconds later.
signal incoming(order: WavesmithSpawnOrder, delay: float)
## Emitted when a segment, or one more round of it, begins. Rounds count from 1.
signal segment_started(segment: StringName, round_number: int)
## Emitted when a segment, or a round of it, ends.
signal segment_ended(segment: StringName, round_number: int)
## Emitted when the level runs an [code]emit[/code].
signal emitted(event: StringName, payload: Dictionary)
## Emitted when a boss enters a stage. [param boss] is [code]null[/code] if it is no tracked node.
signal stage_entered(boss: WavesmithMember, stage: StringName)
## Emitted when the level passes a [code]checkpoint[/code]. It is a good time to [method save].
signal checkpoint_passed(checkpoint: StringName)
## Emitted when the scroll speed starts to change, in lengths a second, over so many seconds.
signal scroll_changed(from: float, to: float, over: float)
## Emitted when the level finishes. Whatever is alive stays so.
signal finished
## Emitted for every event, before the signal of its own type.
signal event_occurred(event: WavesmithEvent)
## Emitted when an edit of the level has been taken over. [param losses] says what could not be.
signal reloaded(losses: PackedStringArray)
## Emitted after a [method restore]. [param losses] says what could not be carried over.
signal restored(losses: PackedStringArray)

# The underscores keep these out of the help.
# gdlint: disable=load-constant-name
const _Inspector := preload("internal/inspector.gd")
const _Markers := preload("internal/markers.gd")
const _Overlay := preload("internal/overlay.gd")
const _Roster := preload("internal/roster.gd")
const _SaveFormat := preload("internal/save_format.gd")
const _SourceWatcher := preload("internal/source_watcher.gd")
const _Telegraphs := preload("internal/telegraphs.gd")
# gdlint: enable=load-constant-name

# Absorbs the rounding of steps such as 1/60, so that no tick comes a step late.
const _TICK_TOLERANCE := 1e-6

## The [code].wave[/code] file to play. Setting another while the game runs is a [method restart].
@export var level: WavesmithLevel:
	set = _set_level
## While this is on, the level's clock stands still. Turn it on to start the level later, or to
## call [method tick] yourself.
@export var paused := false
## The nodes that [code]near[/code] and [code]inside[/code] measure from: usually the players.
## Once all of them are gone, whatever has a [code]near[/code] waits.
@export var foci: Array[Node] = []
## The scene for each kind. The Inspector has a slot for each under [b]Scenes[/b], unless a script
## that extends the spawner lacks [annotation @GDScript.@tool].
@export var scenes: Dictionary[StringName, PackedScene] = {}

@export_group("Spawning")
## Whether to spawn a scene for each order. Turn it off if the game acts on [signal ordered], or
## has a [member spawn_function].
@export var auto_spawn := true:
	set(value):
		auto_spawn = value
		update_configuration_warnings()
## The scene for each kind that has none of its own.
@export var default_scene: PackedScene:
	set(value):
		default_scene = value
		update_configuration_warnings()
## A scene to show where a [code]warn[/code] announces an order, until that comes. If it exports
## [code]delay[/code], that is set to the seconds to wait.
@export var incoming_scene: PackedScene
## The node that members are added to. If it is not set, that is this node's parent.
@export var spawn_parent: Node
## The signal by which a member's scene says that it has died, with any arguments.
@export var death_signal := &"died"

@export_group("Places")
## A [Node2D] or [Node3D] that the level's positions are relative to, such as a room or a
## scrolling camera. If it is not set, they are global.
@export var origin: Node
## The group whose nodes are the game's own spots. They serve wherever the level names no spots,
## or names them by number, in the order of the tree.
@export var spots_group := &"spots"
## If it is set, only this node's descendants are spots, so that each room can have its own.
@export var markers_root: Node
## A group whose nodes are [member foci] too, for players that join while the game runs.
@export var focus_group := &""

@export_group("Randomness")
## Whether every run uses [member seed]. Otherwise each gets a new one.
@export var use_fixed_seed := false
## The same seed and the same play give the same orders. While the game runs, this is the seed
## that the run started with.
@warning_ignore("shadowed_global_identifier") @export var seed := 0

@export_group("Debug")
## Shows what each part of the level is waiting for, over the game.
@export var debug_overlay := false:
	set(value):
		debug_overlay = value
		_update_overlay()
## Whether saving the level, an import or a mesh changes the game that is running. An exported
## game never does this.
@export var live_reload := true
## The segment to begin with, to try it without playing up to it.
@export var start_segment := ""

## Replaces [member scenes], as for a pool. It takes a [WavesmithSpawnOrder] and returns one node
## that has no parent, which the spawner sets up and adds. If it returns [code]null[/code], there
## was no room: that member comes again on the next tick, at a spot chosen afresh.
var spawn_function: Callable
## Replaces [method Node.queue_free] where the spawner removes a member, as for a pool. It takes
## the node.
var despawn_function: Callable
## The director of this run. It is there from when the spawner enters the tree, and a
## [method restart] replaces it. Until the level compiles, it plays an empty one.
var director := WavesmithDirector.new()

var _roster := _Roster.new(self)
var _markers := _Markers.new(self)
var _telegraphs := _Telegraphs.new(self)
var _watcher: _SourceWatcher
var _overlay: _Overlay
var _has_entered := false
var _has_started := false
# The asset that the director plays. It is empty while there is none.
var _bytes := PackedByteArray()
var _tick_rate := 60
var _unplayed_ticks := 0.0
# What is left to do of a tick, last first. A handler may save or restart in the middle of it.
var _pending: Array[Callable] = []


func _notification(what: int) -> void:
	# This leaves the usual callbacks free for a script that extends the spawner.
	if what == NOTIFICATION_PREDELETE:
		_roster.forget_all()
	elif Engine.is_editor_hint():
		return
	elif what == NOTIFICATION_PHYSICS_PROCESS and not paused:
		advance(get_physics_process_delta_time())
	elif what == NOTIFICATION_ENTER_TREE and not _has_entered:
		_has_entered = true
		_watch()
		restart()
	elif what == NOTIFICATION_READY:
		set_physics_process(true)


func _get_property_list() -> Array[Dictionary]:
	return _Inspector.scene_properties(self)


func _get(property: StringName) -> Variant:
	return scenes.get(_Inspector.kind_in(property))


func _set(property: StringName, value: Variant) -> bool:
	var kind := _Inspector.kind_in(property)
	if kind.is_empty():
		return false
	# Instances of one scene may share the dictionary.
	scenes = scenes.duplicate()
	if value is PackedScene:
		scenes[kind] = value
	else:
		scenes.erase(kind)
	update_configuration_warnings()
	return true


func _validate_property(property: Dictionary) -> void:
	if property.name == "scenes":
		property.usage &= ~PROPERTY_USAGE_EDITOR
	elif property.name == "start_segment" and level:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(level.segments())


func _get_configuration_warnings() -> PackedStringArray:
	return _Inspector.warnings(self)


## Removes every member, and plays the level from its beginning with a new [member director].
func restart() -> void:
	clear()
	_has_started = false
	_unplayed_ticks = 0.0
	_bytes = level.bytes if level else PackedByteArray()
	_markers.reset()
	_update_overlay()
	if _bytes.is_empty():
		director = WavesmithDirector.new()
		return
	if not use_fixed_seed:
		seed = randi()
	director = WavesmithDirector.from_level(level, seed)
	_tick_rate = level.tick_rate()
	if start_segment:
		director.start_at(start_segment)


## Removes every member, and goes back to the last [code]checkpoint[/code]. Those that the level
## had spawned and were alive then come again. Returns [code]false[/code], and changes nothing, if
## none has been passed.
func restart_at_checkpoint() -> bool:
	if not director.restart_at_checkpoint():
		return false
	_remove_everything()
	return true


## Removes every member, and reports them as despawned. The level plays on.
func clear() -> void:
	_remove_everything()
	director.despawn_all()


## Plays so many seconds of the level, in whole ticks, and keeps the rest for the next call. Each
## physics step calls this, unless the spawner is [member paused].
func advance(seconds: float) -> void:
	var was_paused := paused
	_unplayed_ticks += maxf(0.0, seconds) * _tick_rate
	while _unplayed_ticks >= 1.0 - _TICK_TOLERANCE and paused == was_paused:
		_unplayed_ticks -= 1.0
		tick()


## Runs one tick, even if the spawner is [member paused], as for a game in turns.
func tick() -> void:
	if _bytes.is_empty() or not is_inside_tree():
		return
	if not _has_started:
		_has_started = true
		started.emit()
	_finish_tick()
	_roster.report_departures()
	# A handler may have changed the scene.
	if not is_inside_tree():
		return
	_markers.send()
	if director.step():
		_queue_tick()
		_finish_tick()
	_telegraphs.remove_cancelled()


## Spawns an order's members as [member auto_spawn] would, and returns them.
func spawn(order: WavesmithSpawnOrder) -> Array[WavesmithMember]:
	var new_members: Array[WavesmithMember] = []
	for _index in order.count:
		var member := _roster.spawn(order)
		if member:
			new_members.append(member)
	return new_members


## Makes a node that the game spawned for an order one of its members, so that its death is
## reported for you.
func track(node: Node, order: WavesmithSpawnOrder) -> WavesmithMember:
	return _roster.track(node, order)


## Counts a node that the level did not order, such as a summon or a guard that stands in the
## scene, as a member of a kind, and sets its exported variables. Returns [code]null[/code] after
## an error. See [method WavesmithDirector.adopt].
func adopt(
	node: Node, kind: StringName, role: int = WavesmithDirector.ROLE_REQUIRED
) -> WavesmithMember:
	return _roster.adopt(node, kind, role)


## The living members, oldest first.
func members() -> Array[WavesmithMember]:
	return _roster.living()


## The node that supplied an order's spot, such as the start of a lane; [code]null[/code] if the
## spot is the file's own. Ask on the tick of the order.
func marker_of(order: WavesmithSpawnOrder) -> Node:
	return _markers.marker_of(order)


## The place in the level and every living member, with its transform and its exported variables.
## Use [annotation @GDScript.@export_storage] for state that the Inspector should not show.
## Variables that hold objects are left out. The save also opens after the level has been edited.
func save() -> PackedByteArray:
	_finish_tick()
	if is_inside_tree():
		_roster.report_departures(true)
	var state := {
		"director": director.save_patchable(),
		"unplayed_ticks": _unplayed_ticks,
		"members": _roster.save(),
	}
	return _SaveFormat.encode(state)


## Replaces the members and the place in the level with those of a [method save]. A save that is
## refused prints why, and changes nothing.
func restore(bytes: PackedByteArray) -> Error:
	if _bytes.is_empty() or not is_inside_tree():
		push_error(
			"Wavesmith: to restore a save, the spawner needs a level and a place in the tree"
		)
		return ERR_UNCONFIGURED
	var state := _SaveFormat.decode(bytes)
	var losses: Array[String] = []
	if state.is_empty() or director.restore_patchable(state.director, losses) != OK:
		return ERR_INVALID_DATA
	_pending.clear()
	_telegraphs.clear()
	_unplayed_ticks = state.unplayed_ticks
	_has_started = director.now() > 0
	losses.append_array(_roster.restore(state.members))
	restored.emit(PackedStringArray(losses))
	return OK


## Writes a [method save] to a file, such as [code]"user://waves.save"[/code]. If that fails, an
## older file stays whole.
func save_to_file(path: String) -> Error:
	return _SaveFormat.write(path, save())


## Does a [method restore] from a file.
func restore_from_file(path: String) -> Error:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	return restore(FileAccess.get_file_as_bytes(path))


func _set_level(value: WavesmithLevel) -> void:
	if level == value:
		return
	if level:
		level.changed.disconnect(_on_level_changed)
	level = value
	if _has_entered:
		_watch()
		restart()
	if level:
		level.changed.connect(_on_level_changed)
	notify_property_list_changed()
	update_configuration_warnings()


func _watch() -> void:
	# An edit that the watcher finds at once is part of the start, and no reload.
	_has_entered = false
	_watcher = _SourceWatcher.of(level) if level and live_reload else null
	_has_entered = true
	if level and level.errors():
		level.print_diagnostics()


func _on_level_changed() -> void:
	notify_property_list_changed()
	update_configuration_warnings()
	if not _has_entered:
		return
	_update_overlay()
	if _bytes.is_empty():
		restart()
	elif level.is_valid() and level.bytes != _bytes:
		_finish_tick()
		_bytes = level.bytes
		_tick_rate = level.tick_rate()
		var losses := director.reload(level)
		_markers.find_sets()
		_roster.refresh()
		for loss in losses:
			push_warning("Wavesmith: %s: %s" % [level.resource_path, loss])
		reloaded.emit(losses)


func _update_overlay() -> void:
	var has_errors := _watcher != null and not level.errors().is_empty()
	if _has_entered and not _overlay and (debug_overlay or has_errors):
		_overlay = _Overlay.new(self)
		add_child(_overlay, false, INTERNAL_MODE_BACK)


func _remove_everything() -> void:
	_pending.clear()
	_telegraphs.clear()
	_roster.remove_all()


func _queue_tick() -> void:
	for event in director.events():
		_pending.append(event_occurred.emit.bind(event))
		_pending.append(_announce.bind(event))
	var dismissed := director.dismissed()
	if dismissed:
		_pending.append(_roster.dismiss.bind(dismissed))
	for order in director.orders():
		_telegraphs.remove(order.ticket)
		_pending.append(ordered.emit.bind(order))
		if auto_spawn or spawn_function.is_valid():
			for _index in order.count:
				_pending.append(_roster.spawn.bind(order))
	_pending.reverse()


func _finish_tick() -> void:
	while not _pending.is_empty():
		var next: Callable = _pending.pop_back()
		next.call()


func _announce(event: WavesmithEvent) -> void:
	match event.type:
		WavesmithEvent.SEGMENT_STARTED:
			segment_started.emit(event.name, event.round)
		WavesmithEvent.SEGMENT_ENDED:
			segment_ended.emit(event.name, event.round)
		WavesmithEvent.STAGE:
			stage_entered.emit(_roster.first_with(event.boss), event.name)
		WavesmithEvent.CHECKPOINT:
			checkpoint_passed.emit(event.name)
		WavesmithEvent.SCROLL:
			scroll_changed.emit(event.from, event.to, event.over)
		WavesmithEvent.EMIT:
			emitted.emit(event.name, event.payload)
		WavesmithEvent.INCOMING:
			_telegraphs.add(event.order, event.delay)
			incoming.emit(event.order, event.delay)
		WavesmithEvent.FINISHED:
			finished.emit()
