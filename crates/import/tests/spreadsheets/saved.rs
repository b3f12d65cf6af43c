//! The ways in which one army may be saved, and files past the limits.
//!
//! The files in `workbooks` are one workbook, which LibreOffice Calc saved in each format. It has a sheet of notes, a
//! hidden sheet, merged cells, formulas and a tick box's `TRUE`. In `slips`, cells hold a date, an error and 1.125.

use std::io::{Cursor, Write};

use linstock_import::limits;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{army, import, units};

const LIST: &str = "Side,Unit,Bases,Notes\nFrançais,\"Légère, 1re\",6,\nBritish,Guards,5,new\n";

macro_rules! workbooks {
    ($name:literal) => {
        [
            &include_bytes!(concat!("workbooks/", $name, ".xlsx"))[..],
            include_bytes!(concat!("workbooks/", $name, ".xls")),
            include_bytes!(concat!("workbooks/", $name, ".ods")),
        ]
    };
}

fn fault(bytes: &[u8]) -> String {
    import("grand-empire", &[("army", bytes)], "").outcome().unwrap_err().to_string()
}

#[test]
fn text_may_have_any_separator_encoding_and_line_end() {
    let parted = |separator: &str| LIST.replace(", ", "\0").replace(',', separator).replace('\0', ", ");
    let texts = [
        parted(";"),
        parted("\t").replace('"', ""),
        parted(", ").replace('\n', "\r"),
        format!("\u{feff}sep=~\r\n{}", parted("~")),
        format!("\"sep=;\";;\nOne, two, three, four, five, six\n{}", parted(";")),
        format!("```\n{}```", parted(" | ").replacen('\n', "\n---|---|--:|---\n", 1)),
        LIST.replace('é', "e\u{301}").replace(" 1re", "\u{a0}1re").replace(",6,", ",6.0,").replace(",5,", ", ５ ,"),
    ];
    let wide = [0xff, 0xfe].into_iter().chain(parted("\t").encode_utf16().flat_map(u16::to_le_bytes)).collect();
    let latin = LIST.chars().map(|letter| letter as u8).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide, latin]) {
        let read = army(&import("grand-empire", &[("army.xls", &bytes)], ""));
        assert_eq!(read, "Français/-/Légère, 1re/6, British/-/Guards/5", "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_workbook_reads_alike_in_every_format() {
    for bytes in workbooks!("club") {
        let import = import("pike-and-shot", &[("club", bytes)], "");
        let read = "Royalists/Right/Redcoats/keen, Royalists/Right/Whitecoats/keen, Royalists/Left/Cavaliers/steady, \
                    Parliament/Van/Jäger/steady";
        assert_eq!(units(&import, &["side", "brigade", "name", "confidence"]), read);
        let scenario = import.scenario.unwrap();
        assert!(
            scenario.contains("men: 1050, ratio: \"1:2\"") && scenario.contains("men: 500, pistols: yes"),
            "{scenario}"
        );
        let passed: Vec<_> = import.sheets.iter().map(|sheet| sheet.passed_over).collect();
        assert_eq!((passed, import.warnings), (vec![Some("no-table"), None, Some("hidden"), None], vec![]));
    }
}

#[test]
fn a_date_an_error_and_a_decimal_are_not_taken_for_names_or_thousands() {
    for bytes in workbooks!("slips") {
        let faults = import("grand-empire", &[("slips", bytes)], "base 100").outcome().unwrap_err().to_string();
        for expected in [
            "row 2, column B: the spreadsheet has made this a date, 2024-01-04",
            "row 3, column C: the formula here gives #DIV/0!",
            "row 4, column C: Men: `1.125` is not a whole number",
        ] {
            assert!(faults.contains(expected), "{faults}");
        }
    }
}

#[test]
fn a_damaged_workbook_is_an_error() {
    for bytes in workbooks!("club") {
        assert!(fault(&bytes[..bytes.len() / 3]).contains("cannot be read as a spreadsheet"));
    }
    assert!(fault(b"%PDF-1.7\n\0").contains("neither a workbook nor a table"));
}

fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(content).unwrap();
    archive.finish().unwrap().into_inner()
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert!(fault(&vec![b' '; limits::FILE_BYTES + 1]).contains("larger than the limit of 8 MiB"));
    assert!(fault("a,".repeat(limits::FILLED_CELLS + 1).as_bytes()).contains("100,000 filled cells"));

    let size = limits::UNPACKED_BYTES as u32 + 1;
    let mut packed = zipped("xl/sharedStrings.xml", &vec![b' '; size as usize]);
    assert!(fault(&packed).contains("unpacks to more than the limit of 32 MiB"));
    while let Some(at) = packed.windows(4).position(|bytes| bytes == size.to_le_bytes()) {
        packed[at..at + 4].copy_from_slice(&100u32.to_le_bytes());
    }
    let understated = fault(&packed);
    assert!(understated.contains("32 MiB") || understated.contains("cannot be read"), "{understated}");

    let filled = |rows: u32, columns: u32, text: &str| {
        let cell =
            format!(r#"<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">"#);
        let row = format!(r#"<table:table-row table:number-rows-repeated="{rows}">{cell}{text}</table:table-cell>"#);
        fault(&zipped("content.xml", format!("<table:table>{row}</table:table-row></table:table>").as_bytes()))
    };
    assert!(filled(1_000_000, 99, "a").contains("2,000,000 cells"));
    assert!(filled(1000, 99, &"a".repeat(1000)).contains("32 MiB"));
}

#[test]
fn a_formula_that_was_saved_without_its_value_is_a_fault_and_one_that_gives_a_blank_is_not() {
    let with_grade = |cell: &str| {
        let text = |text: &str| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
        let row =
            |cells: &str, last: &str| format!("<row>{}{last}</row>", cells.split(',').map(text).collect::<String>());
        let rows = [row("Side,Unit,Bases,Grade", ""), row("A,a,6", cell), row("B,b,5", "")].concat();
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let mut old = zip::ZipArchive::new(Cursor::new(workbooks!("slips")[0])).unwrap();
        for at in 0..old.len() {
            let part = old.by_index(at).unwrap();
            if part.name_raw() != b"xl/worksheets/sheet1.xml" {
                archive.raw_copy_file(part).unwrap();
            }
        }
        archive.start_file("xl/worksheets/sheet1.xml", SimpleFileOptions::default()).unwrap();
        write!(archive, "<worksheet><sheetData>{rows}</sheetData></worksheet>").unwrap();
        archive.finish().unwrap().into_inner()
    };
    let unworked = fault(&with_grade(r#"<c><f>"guards"</f><v></v></c>"#));
    assert!(unworked.contains("row 2, column D: the formula here was saved without its value"), "{unworked}");
    for blank in ["<v></v>", "<v/>"] {
        let bytes = with_grade(&format!(r#"<c t="str"><f>""</f>{blank}</c>"#));
        assert_eq!(army(&import("grand-empire", &[("army", &bytes)], "")), "A/-/a/6, B/-/b/5");
    }
}
