//! A version 4 save as a tree that a test can edit, read and written as `docs/formats.md` says.

use serde_json::{Map, Value};

/// Each record's fields in the order of their numbers. A type is a record, `?` and an optional one,
/// `*` and a list's, `stream`, or how many integers it has; a field without one is one integer.
const RECORDS: &str = "
    Body live:Snapshot checkpoint:?Snapshot;
    Snapshot now next_group begun finished pace_streams:PaceStreams group_streams:GroupStreams
      script_streams:ScriptStreams entries:*Entry signals:*2 focus:3 reached:*1 odometer:Odometer
      rules:Rules course:Course bosses:*Boss runs:*SavedRun next_serial reserved_for:*1
      phases:*SavedPhase camps:*Camp records:*Record debts:*Record wounds:*Wound heritage:Heritage
      labels:*Label kinds_started:*1 waiting replay:?Replay cap:?1;
    PaceStreams timing:stream jitters:stream;
    GroupStreams picks:stream positions:stream forms:stream spreads:stream;
    ScriptStreams fields:stream conditions:stream salts:stream batches:stream groups:GroupStreams camps;
    Entry alive weight inherited;
    Odometer since base:2 from:2 to:2 over;
    Rules frame:Frame salt states:*RuleState;
    RuleState due:?1 running left:?1 held;
    Frame began odometer:2 round:?1 owner:Owner boss:?BossRef;
    Owner segment:?1 visit holds;
    BossRef ticket:Ticket boss stage:?1;
    Ticket group member count entry;
    Course current:?1 round rounds:?1 ends:?1 visits jump:?Jump rules:Rules each:*Segment;
    Jump segment round;
    Segment visit cap;
    Boss rules:Rules ended killed started:*1;
    SavedRun run:Run values:*2;
    Run spawn serial frame:Frame left:?1 given due batch batches:Between every:?Between over:?Spread
      speed:Between cap paused stopped;
    Between low:2 high:2 fine;
    Spread start length done;
    SavedPhase state:PhaseState progress:Progress computed:?Phase;
    PhaseState started left:?1 stopped paused;
    Progress charge need resume spawned open;
    Phase start end table tag_filter rate:Ramp jitter group:Ramp speed:Ramp;
    Ramp from to shape;
    Camp stopped slots:*Slot;
    Slot tries has_filled respawn last_death;
    Record ticket:Ticket entry count origin:3 born speed offset:3 dismissed;
    Wound ticket:Ticket share:2 tick;
    Heritage until ids:*2;
    Label since started;
    Replay checkpoint emits:*Emit;
    Emit emit values:*2";

/// The version and the fingerprint.
const HEADER: usize = 12;

pub fn open(save: &[u8]) -> Value {
    read("Body", &mut &save[HEADER + 8..])
}

/// A save with the header of `like`, and a checksum that matches.
pub fn seal(tree: &Value, like: &[u8]) -> Vec<u8> {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    let mut body = Vec::new();
    write("Body", tree, &mut body);
    let sealed = [&like[..HEADER], &(body.len() as u64).to_le_bytes(), &body].concat();
    [&sealed[..], &CRC.checksum(&sealed).to_le_bytes()].concat()
}

fn fields(record: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut records = RECORDS.split(';').map(str::split_whitespace);
    let words = records.find(|it| it.clone().next() == Some(record));
    (words.unwrap().skip(1)).map(|field| field.split_once(':').unwrap_or((field, "1")))
}

fn byte(bytes: &mut &[u8]) -> u8 {
    *bytes.split_off_first().unwrap()
}

fn integer(bytes: &mut &[u8]) -> u64 {
    match byte(bytes) {
        last @ ..0x80 => last.into(),
        low => u64::from(low & 0x7f) | integer(bytes) << 7,
    }
}

fn read(kind: &str, bytes: &mut &[u8]) -> Value {
    match kind.split_at(1) {
        ("?", inner) if byte(bytes) == 1 => read(inner, bytes),
        ("*", item) => (0..integer(bytes)).map(|_| read(item, bytes)).collect(),
        ("1", "") => integer(bytes).into(),
        (count, "") => (0..count.parse().unwrap())
            .map(|_| integer(bytes))
            .collect(),
        _ if kind == "stream" => (0..40).map(|_| byte(bytes)).collect(),
        _ => {
            let mut record = Map::new();
            while let Some(index) = byte(bytes).checked_sub(1) {
                let (name, kind) = fields(kind).nth(index.into()).unwrap();
                record.insert(name.into(), read(kind, bytes));
            }
            record.into()
        }
    }
}

fn write_integer(value: u64, out: &mut Vec<u8>) {
    if value < 0x80 {
        return out.push(value as u8);
    }
    out.push(value as u8 | 0x80);
    write_integer(value >> 7, out);
}

fn write(kind: &str, value: &Value, out: &mut Vec<u8>) {
    let items = || value.as_array().unwrap().iter();
    match kind.split_at(1) {
        ("?", inner) => {
            out.push(1);
            write(inner, value, out);
        }
        ("*", item) => {
            write_integer(items().len() as u64, out);
            items().for_each(|it| write(item, it, out));
        }
        ("1", "") => write_integer(value.as_u64().unwrap(), out),
        (_, "") => items().for_each(|it| write("1", it, out)),
        _ if kind == "stream" => out.extend(items().map(|it| it.as_u64().unwrap() as u8)),
        _ => {
            for (number, (name, kind)) in (1..).zip(fields(kind)) {
                if let Some(field) = value.get(name).filter(|it| !it.is_null()) {
                    out.push(number);
                    write(kind, field, out);
                }
            }
            out.push(0);
        }
    }
}
