use wavesmith_sim::Calls;

const SAVE: &str = r#"{"tick":1,"save":true}"#;
const DIED: &str = r#"{"tick":2,"died":{"entry":1,"count":2}}"#;

#[test]
fn untidy_files_mean_the_same() {
    let tidy = Calls::parse(&format!("{SAVE}\n{DIED}\n")).unwrap();
    assert_eq!([0, 2, 3].map(|tick| tidy.count_from(tick)), [2, 1, 0]);
    for untidy in [
        format!("\u{feff}{SAVE}\r\n{DIED}\r\n"),
        format!("{SAVE}\r{DIED}\r"),
        format!("\n  {SAVE}\t\n \n\n{DIED}"),
        format!("{DIED}\n{SAVE}"),
        format!("{SAVE}\n{DIED}").replace('{', "\r\n{\r\n"),
        format!("{{ \"save\": true, \"tick\": 1 }}\n{DIED}"),
    ] {
        assert_eq!(Calls::parse(&untidy).unwrap(), tidy, "{untidy:?}");
    }
}

#[test]
fn an_error_names_its_line_and_cause() {
    for (line, expected) in [
        (
            r#"{"tick":1,"dead":{}}"#,
            "column 16: unknown call `dead`, expected one of `start`, `end`, `spots`, `spot_set`, `reset_spot_set`, `died`, `killed`, `despawned`, `unplaced`, `split`, `health`, `adopt`, `despawn_all`, `signal`, `focus`, `foci`, `set_weight`, `restart`, `start_at`, `fast_forward`, `save`, `restore`",
        ),
        (
            r#"{"tick":1,"died":{"entry":1,"cont":2}}"#,
            "column 34: unknown field `cont`, expected `entry` or `count`",
        ),
        (
            r#"{"tick":1,"died":{"entry":1}}"#,
            "column 28: missing field `count`",
        ),
        (
            r#"{"tick":1,"died":3}"#,
            "column 18: invalid type: integer `3`, expected an object",
        ),
        (
            r#"{"tick":-1,"save":true}"#,
            "column 10: invalid value: integer `-1`, expected a whole number, 0 or more",
        ),
        (
            r#"{"tick":1,"spots":{"points":[[1,2]]}}"#,
            "column 34: invalid length 2, expected an array of length 3",
        ),
        (r#"{"save":true}"#, "column 13: missing field `tick`"),
        (
            r#"{"tick":1,"tick":2,"save":true}"#,
            "column 18: duplicate field `tick`",
        ),
        (
            r#"{"tick":1}"#,
            "column 10: a tick with no call, such as `died` or `save`",
        ),
        (
            r#"{"tick":1,"save":true,"spots":{}}"#,
            "column 33: two calls on one line: give each a line of its own",
        ),
        (
            r#"{"tick":1,"#,
            "column 10: the file ends before this call does",
        ),
        (
            "[]",
            r#"column 1: invalid type: sequence, expected a call, such as {"tick":9,"save":true}"#,
        ),
    ] {
        let error = Calls::parse(&format!("{SAVE}\r\n\r\n{line}")).unwrap_err();
        assert_eq!(error.to_string(), format!("line 3, {expected}"));
    }
}

#[test]
fn a_tick_has_a_limit_on_saves() {
    assert!(Calls::parse(&format!("{SAVE}\n").repeat(100)).is_ok());
    let error = Calls::parse(&format!("\n{SAVE}\n").repeat(101)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "line 202, column 1: a tick may have at most 100 saves"
    );
}

#[test]
fn a_whole_number_may_be_written_as_a_float() {
    let plain = r#"
        {"tick":5#,"spots":{"points":[[1#,-2#,3#]],"regions":[{"min":[0#,0#,0#],"max":[4#,4#,4#]}]}}
        {"tick":6#,"died":{"entry":1#,"count":2#}} {"tick":6#,"killed":{"ticket":7#,"at":3#}}
        {"tick":6#,"killed":{"ticket":7#}} {"tick":6#,"split":{"ticket":7#,"into":3#}}
        {"tick":6#,"despawned":{"ticket":7#}} {"tick":6#,"unplaced":{"ticket":7#}}
        {"tick":7#,"health":{"of":"a","current":1#,"max":2#}} {"tick":8#,"focus":[1#,2#,3#]}
        {"tick":9#,"set_weight":{"entry":1#,"weight":0#}}
    "#;
    let with_suffix = |suffix| Calls::parse(&plain.replace('#', suffix)).unwrap();
    assert_eq!(with_suffix(".0"), with_suffix(""));
    assert_eq!(with_suffix("e1"), with_suffix(".0e1"));
    for tick in ["5.5", "-1.0", "9007199254740993.0"] {
        let error = Calls::parse(&format!(r#"{{"tick":{tick},"save":true}}"#)).unwrap_err();
        assert!(error.cause.contains("expected a whole number"), "{error}");
    }
}
