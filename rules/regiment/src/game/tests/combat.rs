//! Fire, reply, charges, guns, supply and the advance.

use super::*;
use crate::game::unit::State;

#[test]
fn infantry_fire_without_an_order_and_draw_one_die_in_reply() {
    let mut field = field(&["Foot at D4"], &["Guard at D3, quality: elite", "Far at D2"]);
    refuses(&mut field, "fire Foot at Guard", "say `done` first");
    field.orders(&["done"]);
    refuses(&mut field, "fire Foot at Far", "it reaches 1 card, and Far is 2 away");
    assert_eq!(field.battle().attacks("fire Foot at Guard").unwrap().len(), 2);
    field.order("fire Foot at Guard", &[1, 3, /* reply */ 2]);
    refuses(&mut field, "fire Foot at Guard", "attacks once a turn");
    assert_eq!(unit(&field, "Guard").men, 1000);
    field.orders(&["done"]);
    assert_eq!((unit(&field, "Foot").men, unit(&field, "Guard").men), (940, 940));
}

#[test]
fn an_order_to_fire_gives_a_full_reply_for_one_enemy_turn() {
    let mut field = field(&["Guard at D4, quality: elite"], &["Foe at D3"]);
    field.orders(&["ready Guard", "done", "done", "done"]).order("fire Foe at Guard", &[6; 2 + 3]);
    field.orders(&["done", "done", "done", "done"]).order("fire Foe at Guard", &[6; 2 + 1]);
    assert_eq!(unit(&field, "Guard").order, None);
}

#[test]
fn a_unit_replies_once_and_the_turns_losses_add_up() {
    let mut field = field(&["One at C4", "Two at D4"], &["Foe at D3"]);
    field.orders(&["done"]).order("fire One at Foe", &[1, 6, /* reply */ 6]);
    assert!(!field.order("fire Two at Foe", &[1, 6]).contains("replies"));
    field.orders(&["done"]);
    assert_eq!((unit(&field, "Foe").men, unit(&field, "Foe").state), (880, State::Disordered));
}

#[test]
fn a_unit_destroyed_still_replies() {
    let mut field = field(&["Foot at D4"], &["Picket at D3, men: 100"]);
    field.orders(&["done"]).order("fire Foot at Picket", &[1, 1, 1]);
    field.orders(&["done"]);
    assert_eq!((unit(&field, "Foot").men, place(&field, "Picket").as_str()), (994, "destroyed"));
}

#[test]
fn guns_and_cavalry_need_an_order_to_fire() {
    let mut field = field(&["Foot at C4", "Horse at D4, arm: cavalry", "Guns at E4, guns: 6"], &["Foe at D3"]);
    refuses(&mut field, "fire Guns at Foe", "order it `ready`");
    assert!(field.orders(&["done"]).battle().board().to_string().ends_with("May attack: 1.\n"));
    refuses(&mut field, "fire Horse at Foe", "only when ordered");
    refuses(&mut field, "fire Guns at Foe", "only when ordered");
    refuses(&mut field, "charge Horse at Foe", "no order");
    refuses(&mut field, "charge Foot at Foe", "only mounted cavalry");
    field.orders(&["done", "done", "done", "ready Horse", "ready Guns", "done"]);
    assert!(field.order("fire Horse at Foe", &[1, 6, 6]).contains("15 casualties for Foe"));
    assert!(field.order("fire Guns at Foe", &[1, 6]).contains("60 casualties for Foe"));
}

#[test]
fn guns_reach_four_cards_where_only_guns_can_reply() {
    let red = ["Foot at A3", "Battery at B3, guns: 6", "Far at A2"];
    let mut field =
        field(&["One at A7, guns: 6", "Two at B7, guns: 6", "Train at C7, guns: 6, formation: column"], &red);
    refuses(&mut field, "ready Train", "limbered");
    field.orders(&["ready One", "ready Two", "done"]);
    refuses(&mut field, "fire One at Far", "it reaches 4 cards");
    assert!(!field.order("fire One at Foot", &[6, 6]).contains("replies"));
    assert!(field.order("fire Two at Battery", &[6, 6, 1]).contains("Battery replies to Two"));
}

#[test]
fn a_battery_loses_guns_with_its_gunners() {
    let mut field = field(&["Guns at A7, guns: 6"], &[]);
    assert_eq!(field.orders(&["umpire men Guns 126"]).game().guns(0), 6);
    assert_eq!(field.orders(&["umpire men Guns 125"]).game().guns(0), 5);
}

#[test]
fn cavalry_move_charge_and_advance() {
    let mut field = field(&["Horse at D6, arm: cavalry, men: 500"], &["Foe at D3, men: 2000"]);
    field.orders(&["move Horse to D4", "done"]).order("charge Horse at Foe", &[5, /* reply */ 6]);
    field.orders(&["done"]);
    assert_eq!((unit(&field, "Foe").men, unit(&field, "Foe").state), (1850, State::Disordered));
    field.orders(&["advance Horse"]);
    assert_eq!([place(&field, "Horse"), place(&field, "Foe")], ["D3", "D2"]);
    assert_eq!(field.battle().orders(), ["done"]);
}

#[test]
fn cavalry_repulsed_fall_back_in_disorder() {
    let mut field = field(&["Horse at D4, arm: cavalry, men: 500"], &["Foe at D3"]);
    field.orders(&["ready Horse", "done"]).order("charge Horse at Foe", &[3, 6]);
    field.order("done", &[/* discipline */ 3]);
    assert_eq!((place(&field, "Horse").as_str(), unit(&field, "Horse").state), ("D5", State::Disordered));
}

#[test]
fn a_square_negates_a_charge_and_fires_a_quarter() {
    let mut field = field(&["Horse at D4, arm: cavalry"], &["Foe at D3, formation: square"]);
    field.orders(&["ready Horse", "done"]).order("charge Horse at Foe", &[/* reply */ 1]);
    field.orders(&["done"]);
    assert_eq!((unit(&field, "Horse").men, unit(&field, "Foe").men), (975, 1000));
}

#[test]
fn only_a_unit_under_orders_and_able_to_move_advances() {
    for (troops, orders, advances) in [
        ("quality: line", &["ready Unit", "done"][..], true),
        ("quality: line", &["done"], false),
        ("formation: square", &["ready Unit", "done"], false),
        ("guns: 6", &["ready Unit", "done"], false),
    ] {
        let mut field = field(&[&format!("Unit at D4, {troops}")], &["Foe at D3, men: 200"]);
        field.orders(orders).order("fire Unit at Foe", &[1, 1, 6]);
        assert_eq!(offered(field.orders(&["done"]), "advance").len(), usize::from(advances), "{troops}");
    }
}

#[test]
fn damaging_volleys_spend_ammunition_until_a_resupply() {
    let mut field = field(&["Foot at D4, men: 100"], &["Foe at D3"]);
    refuses(&mut field, "resupply Foot", "all its ammunition");
    field.orders(&["umpire ammunition Foot 2", "done"]);
    assert!(field.order("fire Foot at Foe", &[1, 2, 6]).contains("Foot is out of ammunition"));
    assert!(!field.orders(&["done", "done"]).order("fire Foe at Foot", &[6, 6]).contains("replies"));
    refuses(field.orders(&["done"]), "ready Foot", "no ammunition");
    field.orders(&["resupply Foot", "done"]);
    assert_eq!(unit(&field, "Foot").ammunition, 6);
}

#[test]
fn resupply_needs_a_line_of_communication_which_friends_keep_open() {
    let mut field = field(&["Foot at A3", "Link at A7"], &["Rear at B5", "Flank at D4", "Wall at C2"]);
    field.orders(&["umpire ammunition Foot 1", "umpire move Rear to B4"]);
    refuses(&mut field, "resupply Foot", "no line of communication");
    field.orders(&["umpire move Link to A4", "umpire move Rear to B3", "resupply Foot"]);
}
