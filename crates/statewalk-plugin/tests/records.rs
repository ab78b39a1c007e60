//! Tables with quotes.

use statewalk_plugin::Text;

#[test]
fn quoted_fields() {
    for (saved, expected) in [
        (r#""a, b", "say ""c""",1"#, &["a, b", "say \"c\"", "1"][..]),
        (r#""é";"";x;"#, &["é", "", "x"]),
        (r#""a b"   c "d""#, &["a b", "c", "d"]),
        (r#"5" nail,b"#, &["5\" nail", "b"]),
    ] {
        let text = Text::new("table", format!("{saved}\n{saved}"));
        let records: Vec<_> = text.records().map(|record| record.unwrap().fields).collect();
        assert_eq!(records, [expected; 2]);
    }
}
