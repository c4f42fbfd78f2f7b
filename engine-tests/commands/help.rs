use crate::output_of;

#[test]
fn every_subcommand_has_an_example_and_is_completed() {
    let (help, script) = (output_of(&["--help"]), output_of(&["completions", "bash"]));
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(names.len() >= 9, "{names:?}");
    for name in names {
        let help = output_of(&[name, "--help"]);
        let (_, examples) = help.split_once("Example").unwrap_or_else(|| panic!("{help}"));
        assert!(examples.contains(&format!("tachiai {name}")), "{help}");
        assert!(script.contains(name), "{name}");
    }
}
