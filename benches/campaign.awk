# Writes the campaign that campaign.sh measures into `folder`: a bestiary of 150 kinds and 30 tables, and `levels`
# levels of 40 lines that import it. It uses only what the release understands.
BEGIN {
  file = folder "/bestiary.wave"
  print "const base_hp: 20\nconst base_speed: 2" >file
  for (kind = 0; kind < 150; kind++) {
    printf "\n/// Creature number %d.\nkind mob_%d {\n", kind, kind >file
    printf "  hp: base_hp * %d\n  speed: base_speed + 0.%d\n  wind_up: %d00ms\n", 1 + kind % 9, kind % 10, 2 + kind % 7 >file
    printf "  model: \"mobs/%d.glb\"\n  behaviours: [wander, chase]\n  loot { gold: 1 to %d }\n}\n", kind, 2 + kind % 20 >file
  }
  for (table = 0; table < 30; table++) {
    printf "\ntable pack_%d {\n", table >file
    for (entry = 0; entry < 10; entry++)
      printf "  entry mob_%d { weight: %d }\n", (5 * table + entry) % 150, 1 + entry % 4 >file
    print "}" >file
  }
  close(file)

  for (level = 1; level <= levels; level++) {
    file = folder "/levels/level-" level ".wave"
    printf "import \"../bestiary.wave\"\ncap: %d\nspawn 1 mob_0\nsignal players: 1\n", 30 + level % 20 >file
    for (room = 0; room < 6; room++) {
      pick = 7 * level + 11 * room
      printf "segment room_%d repeat %d {\n", room, 1 + pick % 3 >file
      printf "  spawn %d + round * players from pack_%d as first_%d { every: 1s }\n", 4 + pick % 9, pick % 30, room >file
      printf "  at %ds { spawn 2 mob_%d { with { hp: 30 + 5 * round } } }\n", 5 + pick % 10, pick % 150 >file
      printf "  when dead(first_%d) { spawn 3 mob_%d { every: 0.5s } }\n", room, (pick + 1) % 150 >file
      print "  until: cleared or time >= 2min\n}" >file
    }
    close(file)
  }
}
