class_name WavesmithMember
extends RefCounted
## Ties a node to the order that it was spawned for.
##
## A [WavesmithSpawner] makes one for each node that it spawns, tracks or adopts. Most scenes never
## need it. One that does finds its own, from [method Node._ready] on:
## [codeblock]
## @onready var member := WavesmithMember.of(self)
##
## func hurt(damage: int) -> void:
##     hp -= damage
##     member.report_health(hp, max_hp)
## [/codeblock]
## When the level runs a [code]dismiss[/code], the spawner frees the node. If the node has a method
## called [code]_dismissed[/code], that is called instead, and the node may take its time to leave.

static var _by_node: Dictionary[int, WavesmithMember] = {}

## The node. Check it with [method @GlobalScope.is_instance_valid] once the member has ended.
var node: Node
## The spawner that counts it.
var spawner: WavesmithSpawner
## Its kind, properties, speed and ticket. A reload keeps the kind and properties up to date.
var order: WavesmithSpawnOrder
## What is reported when the node leaves the tree, such as
## [constant WavesmithDirector.FATE_DESPAWNED] for an enemy that reached the exit.
var fate: int = WavesmithDirector.FATE_KILLED
## Whether the director still counts it.
var is_alive := true
## Its own leash, if it belongs to a camp that has one. Otherwise it is [code]null[/code].
var leash: WavesmithLeash


## The member that a node is; [code]null[/code] if it is none, as when its scene runs by itself.
static func of(member_node: Node) -> WavesmithMember:
	return _by_node.get(member_node.get_instance_id())


## Reports its fate now, while the node stays. Only the first report counts.
func report(its_fate: int = WavesmithDirector.FATE_KILLED) -> void:
	if not is_alive:
		return
	is_alive = false
	fate = its_fate
	if spawner.director.report(order.ticket, fate) and fate == WavesmithDirector.FATE_KILLED:
		spawner.killed.emit(self)


## Reports its health, for [code]health(x)[/code] and the stages of a boss.
func report_health(current: float, maximum: float) -> void:
	if is_alive:
		spawner.director.report_health(order.ticket, current, maximum)


## Reports that it has turned into other nodes, each of which is a member in its place. Add them to
## the tree yourself, and free this one.
func split(children: Array[Node]) -> void:
	if not is_alive:
		return
	is_alive = false
	spawner.director.report_split(order.ticket, children.size())
	for child in children:
		spawner.track(child, order)
