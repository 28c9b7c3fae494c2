//! Assets and saves, damaged behind a good checksum.

use std::sync::LazyLock;

use wavesmith::{Director, Level};
use wavesmith_compiler::Sources;

use crate::play::{play, play_across_a_save};

const PATCHABLE_HEADER: usize = 16;

const EXAMPLES: [&str; 14] = [
    include_str!("../../frozen/plain/level.wave"),
    include_str!("../../frozen/jitter/level.wave"),
    include_str!("../../frozen/script/level.wave"),
    include_str!("../../frozen/live/level.wave"),
    include_str!("../../../examples/arena.wave"),
    include_str!("../../../examples/credits.wave"),
    include_str!("../../../examples/evolution.wave"),
    include_str!("../../../examples/squads.wave"),
    include_str!("../../../examples/zombie-rounds.wave"),
    include_str!("../../../examples/haunted-house.wave"),
    include_str!("../../../examples/pacing.wave"),
    include_str!("../../../examples/robot-siege.wave"),
    include_str!("../../../examples/side-scroller.wave"),
    include_str!("../../../examples/wolf-camp.wave"),
];

/// Each example at several moments, the first of them before any report.
static SAVES: LazyLock<Vec<(Level, Vec<u8>)>> = LazyLock::new(|| {
    let mut saves = Vec::new();
    for text in EXAMPLES {
        let compilation = wavesmith_compiler::compile(&Sources::new("example.wave", text));
        let level = compilation.level.expect("the examples compile");
        let mut director = Director::from_level(&level, 3);
        level
            .signals()
            .for_each(|signal| _ = director.set_signal(signal, true));
        for ticks in [0, 9, 25, 60] {
            play(&mut director, ticks);
            saves.push((level.clone(), director.save()));
            director.fast_forward(500, &wavesmith::Spots::EMPTY);
        }
    }
    saves
});

/// Puts right the length that follows a header, and the checksum at the end.
fn reseal(bytes: &mut [u8], header: usize) {
    if let Some(body) = bytes.len().checked_sub(header + 12) {
        bytes[header..header + 8].copy_from_slice(&(body as u64).to_le_bytes());
        let (sealed, checksum) = bytes.split_at_mut(bytes.len() - 4);
        let crc = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(sealed);
        checksum.copy_from_slice(&crc.to_le_bytes());
    }
}

/// Loads any bytes as JSON or as an asset, and plays what is accepted.
pub fn load(bytes: &[u8]) {
    let level = if bytes.starts_with(b"{") {
        Level::from_json(&String::from_utf8_lossy(bytes))
    } else {
        let mut asset = bytes.to_vec();
        reseal(&mut asset, 8);
        Level::from_bytes(&asset)
    };
    if let Ok(level) = level {
        assert_eq!(Level::from_bytes(&level.to_bytes()).as_ref(), Ok(&level));
        assert_eq!(Level::from_json(&level.to_json()).as_ref(), Ok(&level));
        play_across_a_save(Director::from_level(&level, 1));
    }
}

/// Each four bytes make one edit.
fn edit(bytes: &mut Vec<u8>, edits: &[u8]) {
    for &[low, high, how, value] in edits.as_chunks().0.iter().take(32) {
        let place = usize::from(u16::from_le_bytes([low, high])) % bytes.len();
        match how % 4 {
            0 => bytes.insert(place, value),
            1 => _ = bytes.remove(place),
            2 => _ = bytes.splice(place..=place, [0xff; 9].into_iter().chain([1])),
            _ => bytes[place] = value,
        }
    }
}

fn edited_save(save: &[u8], edits: &[u8]) -> Vec<u8> {
    let mut save = save.to_vec();
    edit(&mut save, edits);
    if save[0] >= 4 {
        reseal(&mut save, 12);
    }
    save
}

/// The first byte picks a save, and the rest edit it.
pub fn restore(bytes: &[u8]) {
    let Some((&choice, edits)) = bytes.split_first() else {
        return;
    };
    let (level, save) = &SAVES[usize::from(choice) % SAVES.len()];
    let mut director = Director::from_level(level, 0);
    if director.restore(&edited_save(save, edits)).is_ok() {
        play(&mut director, 40);
        director.reload(level);
        play_across_a_save(director);
    }
}

/// Opens a patchable save in its own level or in another. The first byte picks a save, the second the level, and the third
/// whether the rest edit the save's state or its copy of the level.
pub fn patch(bytes: &[u8]) {
    let Some((&[choice, other, part], edits)) = bytes.split_first_chunk() else {
        return;
    };
    let (level, save) = &SAVES[usize::from(choice) % SAVES.len()];
    let (mut asset, mut save) = (level.to_bytes(), save.clone());
    if part % 2 == 0 {
        save = edited_save(&save, edits);
    } else {
        edit(&mut asset, edits);
        reseal(&mut asset, 8);
    }
    let mut file = Director::from_level(level, 0).save_patchable();
    file.truncate(PATCHABLE_HEADER + 8);
    for part in [asset, save] {
        leb128::write::unsigned(&mut file, part.len() as u64).expect("a vector takes it");
        file.extend(part);
    }
    file.extend([0; 4]);
    reseal(&mut file, PATCHABLE_HEADER);

    let target = SAVES.get(usize::from(other)).map_or(level, |it| &it.0);
    let mut director = Director::from_level(target, 0);
    match director.restore_patchable(&file) {
        Ok(_) => play_across_a_save(director),
        Err(error) => assert!(edits.len() >= 4, "a sound save was refused: {error}"),
    }
}
