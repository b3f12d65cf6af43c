//! Victory.

use super::*;

fn one_turn(objectives: &str, blue: &[&str]) -> Field {
    Drill::new(&format!("turns: 1\nobjectives: [{objectives}]\n{}", scenario(blue, &["Foe at A1"])), &book(), &[])
}

#[test]
fn an_army_breaks_on_losing_a_third() {
    let mut field = field(&[], &[]);
    assert_eq!(field.orders(&["umpire men Red Reserve 13401"]).battle().result(), None);
    let standing = field.orders(&["umpire men Red Reserve 13400"]).battle().standing();
    assert_eq!(standing, "Victory for Blue in turn 1: the enemy's army has broken, with 33% of its men lost.");
}

#[test]
fn both_armies_breaking_at_once_is_a_draw() {
    let book = with_table(&include_str!("../../../tables/army.yaml").replace("33", "1"));
    let mut field: Field = Drill::new(&scenario(&["Foot at D4, men: 5000"], &["Foe at D3, men: 5000"]), &book, &[]);
    field.orders(&["done"]).order("fire Foot at Foe", &[1, 6, 1]);
    assert_eq!(field.orders(&["done"]).battle().standing(), "A draw in turn 1: both armies have broken.");
}

#[test]
fn at_nightfall_objectives_count_before_losses() {
    let mut field = one_turn("{name: Hill, at: D4, held_by: Red}", &["Foot at D5"]);
    assert!(field.orders(&["umpire men Foot 1", "move Foot to D4"]).order("done", &[]).contains("Hill falls to Blue"));
    let standing = field.orders(&["umpire move Foot to A7", "done"]).battle().standing();
    assert_eq!(standing, "Victory for Blue in turn 1: night falls with the objectives held 1 to 0.");
}

#[test]
fn with_objectives_level_the_smaller_loss_wins() {
    let end =
        |orders: &[&str]| one_turn("", &["Foot at D5"]).orders(orders).orders(&["done", "done"]).battle().standing();
    assert!(end(&["umpire remove Foot"]).starts_with("Victory for Red in turn 1: night falls with 0% of its men lost"));
    assert!(end(&[]).starts_with("A draw"));
}

#[test]
fn a_disordered_unit_takes_no_objective() {
    let mut field = one_turn("{name: Hill, at: D4}", &["Foot at D4"]);
    field.orders(&["umpire disorder Foot"]).order("done", &[1]);
    assert_eq!(field.game().memory.action().objectives()[0].holder, None);
}
