//! Entries and exits: one exit for each entry however it ends, in a fixed order.

use sightline::*;
use testkit::build::*;
use testkit::dice::Dice;
use testkit::driver::World;
use testkit::ledger::Ledger;
use testkit::oracle::Verdict;
use testkit::random::Space;

use crate::worlds::{churn, furnished, polygons};

const AHEAD: SlVec3 = v(0.0, 0.0, 5.0);
const BEHIND: SlVec3 = v(0.0, 0.0, -5.0);

fn guard(world: &World) -> SlId {
    world.watch(cone(10.0, 90.0), SlWatcher { tag: 7, ..SlWatcher::default() })
}

/// The kind and body of each of a step's events.
fn step(world: &World, dt: f32) -> Vec<(u32, SlId)> {
    world.step(dt).iter().map(|event| (event.kind, event.body)).collect()
}

#[test]
fn each_way_of_losing_a_body_makes_one_exit_with_its_reason() {
    type Ending = fn(&World, SlId, SlId);
    fn change(world: &World, id: SlId, edit: fn(&mut SlBody)) {
        let mut bodies = world.get(&[id]).ok();
        edit(&mut bodies[0]);
        world.set(&[id], &bodies).ok();
    }
    let endings: [(u32, Ending); 12] = [
        (SL_REASON_TOO_FAR, |world, _, body| world.move_to(&[body], &[v(0.0, 0.0, 500.0)], None).ok()),
        (SL_REASON_OUTSIDE_ANGLE, |world, eye, _| world.move_watchers(&[eye], &[ORIGIN], Some(&[BEHIND]), None).ok()),
        (SL_REASON_BLOCKED, |world, _, _| _ = world.add_one(wall(v(0.0, 0.0, 2.0), v(1.0, 1.0, 0.1)))),
        (SL_REASON_BODY_REMOVED, |world, _, body| world.remove(&[body]).ok()),
        (SL_REASON_SWITCHED_OFF, |world, _, body| world.enable(&[body], false).ok()),
        (SL_REASON_SWITCHED_OFF, |world, _, body| change(world, body, |body| body.enabled = 0)),
        (SL_REASON_WRONG_LAYER, |world, _, body| change(world, body, |body| (body.layer, body.tag) = (3, 99))),
        (SL_REASON_WRONG_TEAM, |world, _, body| change(world, body, |body| body.team = 3)),
        (SL_REASON_OWN_GROUP, |world, _, body| change(world, body, |body| body.group = 4)),
        (SL_REASON_NOT_A_TARGET, |world, _, body| change(world, body, |body| body.role = SL_ROLE_OCCLUDER)),
        (SL_REASON_WATCHER_PAUSED, |world, eye, _| world.pause(&[eye], true).ok()),
        (SL_REASON_WATCHER_REMOVED, |world, eye, _| world.remove_watchers(&[eye]).ok()),
    ];
    for (reason, end) in endings {
        let world = World::new();
        let sensor = SlSensor { target_mask: 1, team_mask: 1, group: 4, ..cone(10.0, 90.0) };
        let watcher = world.watch(sensor, SlWatcher { tag: 7, ..SlWatcher::default() });
        let body = world.add_one(SlBody { tag: 8, ..ball(AHEAD, 0.5) });
        assert_eq!(step(&world, 0.1), [(SL_EVENT_ENTERED, body)]);
        assert!(world.step(0.1).is_empty());
        end(&world, watcher, body);
        let exit = SlEvent { watcher, watcher_tag: 7, body, body_tag: 8, position: AHEAD, ..SlEvent::default() };
        assert_eq!(world.step(0.1), [SlEvent { kind: SL_EVENT_EXITED, reason, ..exit }]);
        assert!(world.step(0.1).is_empty());
    }
}

#[test]
fn a_body_or_watcher_that_is_off_between_two_steps_exits_and_enters_again() {
    let world = World::new();
    let (watcher, body) = (guard(&world), world.add_one(point(AHEAD)));
    world.step(0.1);
    [false, true].into_iter().for_each(|on| world.enable(&[body], on).ok());
    assert!(world.contacts(watcher, true).ok().is_empty() && world.observers(body).ok().is_empty());
    assert_eq!(step(&world, 0.1), [(SL_EVENT_EXITED, body), (SL_EVENT_ENTERED, body)]);
    [true, false].into_iter().for_each(|paused| world.pause(&[watcher], paused).ok());
    assert!(world.contacts(watcher, true).ok().is_empty() && world.observers(body).ok().is_empty());
    assert_eq!(step(&world, 0.1), [(SL_EVENT_EXITED, body), (SL_EVENT_ENTERED, body)]);
}

#[test]
fn events_come_in_the_stated_order_and_stay_until_the_next_step() {
    let world = World::new();
    let [first, second, third] = [(); 3].map(|()| guard(&world));
    let [a, b, c, d] = [BEHIND, AHEAD, BEHIND, AHEAD].map(|position| world.add_one(point(position)));
    world.step(0.1);
    world.move_to(&[d, c, b, a], &[BEHIND, AHEAD, BEHIND, AHEAD], None).ok();
    world.pause(&[third], true).ok();
    let events = world.step(0.1);
    let turn = |who| {
        [(who, SL_EVENT_EXITED, b), (who, SL_EVENT_EXITED, d), (who, SL_EVENT_ENTERED, a), (who, SL_EVENT_ENTERED, c)]
    };
    let order: Vec<_> = events.iter().map(|event| (event.watcher, event.kind, event.body)).collect();
    assert_eq!(order, [&turn(third)[..2], &turn(first), &turn(second)].concat());
    world.remove_watchers(&[first]).ok();
    assert_eq!(world.events().ok(), events);
}

#[test]
fn the_exits_of_removed_bodies_open_each_watchers_turn() {
    let world = World::new();
    let watchers = [(); 3].map(|()| guard(&world));
    let [comer, leaver, removed] = [BEHIND, AHEAD, AHEAD].map(|position| world.add_one(point(position)));
    world.step(0.1);
    world.move_to(&[comer, leaver], &[AHEAD, BEHIND], None).ok();
    world.remove(&[removed]).ok();
    let turn = |who| [(who, SL_EVENT_EXITED, removed), (who, SL_EVENT_EXITED, leaver), (who, SL_EVENT_ENTERED, comer)];
    let order: Vec<_> = world.step(0.1).iter().map(|event| (event.watcher, event.kind, event.body)).collect();
    assert_eq!(order, watchers.map(turn).concat());
}

#[test]
fn watchers_look_at_once_and_then_at_their_interval_staggered() {
    let world = World::new();
    let settings = SlWatcher { interval: 0.5, ..SlWatcher::default() };
    let watchers = world.add_watchers(&[cone(10.0, 90.0); 160], &[settings; 160]).ok();
    let mut body = world.add_one(point(AHEAD));
    assert_eq!(world.step(0.0625).len(), 160);
    // A fresh body at each step shows who looked.
    let mut looks = vec![Vec::new(); 160];
    for frame in 0..80 {
        world.remove(&[body]).ok();
        body = world.add_one(point(AHEAD));
        let lookers: Vec<_> = world.step(0.0625).into_iter().filter(|event| event.kind == SL_EVENT_ENTERED).collect();
        assert!((10..=30).contains(&lookers.len()), "{} of 160 look in one of 8 frames", lookers.len());
        lookers.iter().for_each(|event| looks[watchers.binary_search(&event.watcher).unwrap()].push(frame));
    }
    for frames in looks {
        assert!(frames[0] < 8 && frames.windows(2).all(|pair| pair[1] - pair[0] == 8), "{frames:?}");
    }

    let late = world.add_one(point(AHEAD));
    assert_eq!(world.explain_watcher(watchers[0], late).ok().reason, SL_REASON_NOT_LOOKED_YET);
    world.set_watchers(&watchers[..1], &[cone(9.0, 90.0)], &[settings]).ok();
    [true, false].into_iter().for_each(|paused| world.pause(&watchers[1..2], paused).ok());
    let entries = world.step(0.0).into_iter().filter(|event| event.body == late);
    assert_eq!(entries.map(|event| event.watcher).collect::<Vec<_>>(), watchers[..2]);
}

#[test]
fn a_removed_body_exits_at_the_next_step_whatever_the_interval_and_grace() {
    let world = World::new();
    world.watch(cone(10.0, 90.0), SlWatcher { interval: 1000.0, grace_time: 1000.0, ..SlWatcher::default() });
    let body = world.add_one(point(AHEAD));
    world.step(0.01);
    world.remove(&[body]).ok();
    assert_eq!(step(&world, 0.01), [(SL_EVENT_EXITED, body)]);
}

#[test]
fn a_group_enters_with_its_first_part_and_exits_with_its_last() {
    let world = World::new();
    let sensor = SlSensor { flags: SL_SENSOR_ONE_PER_GROUP, ..cone(10.0, 90.0) };
    let watcher = world.watch(sensor, SlWatcher::default());
    let [head, foot] = [BEHIND, AHEAD].map(|position| world.add_one(SlBody { group: 5, ..point(position) }));
    assert_eq!(step(&world, 0.1), [(SL_EVENT_ENTERED, foot)]);
    assert_eq!(world.observers(head).ok()[0].watcher, watcher);
    world.move_to(&[head, foot], &[AHEAD, BEHIND], None).ok();
    assert!(world.step(0.1).is_empty());
    world.remove(&[foot]).ok();
    assert!(world.step(0.1).is_empty());
    assert_eq!(world.contacts(watcher, false).ok().len(), 1);
    world.move_to(&[head], &[BEHIND], None).ok();
    assert_eq!(step(&world, 0.1), [(SL_EVENT_EXITED, foot)]);
}

#[test]
fn plain_watchers_follow_the_query_through_random_changes() {
    let (mut dice, space) = (Dice::seeded(1), Space::around_origin(25.0, 3.0, 25.0));
    let (mut mirror, mut ledger) = (furnished(&mut dice, space, 300, 3), Ledger::default());
    let polygons = polygons(&mirror);
    let any_sensor = |dice: &mut Dice| {
        let sensor = dice.sensor(space, 30.0, &polygons);
        let sensor = dice.options(sensor);
        SlSensor { flags: sensor.flags & !SL_SENSOR_ONE_PER_GROUP, ..sensor }
    };
    let mut sensors = dice.many(40, any_sensor);
    let watchers = mirror.world.add_watchers(&sensors, &[SlWatcher::default(); 40]).ok();
    for frame in 0..80 {
        churn(&mut dice, &mut mirror, space);
        let (world, [changed, moved]) = (&mirror.world, [frame % 40, dice.below(40)]);
        sensors[changed] = any_sensor(&mut dice);
        world.set_watchers(&[watchers[changed]], &[sensors[changed]], &[SlWatcher::default()]).ok();
        let SlSensor { position, forward, up, .. } = any_sensor(&mut dice);
        sensors[moved] = SlSensor { position, forward, up, ..sensors[moved] };
        world.move_watchers(&[watchers[moved]], &[position], Some(&[forward]), Some(&[up])).ok();

        ledger.record(&world.step(0.02));
        for (&watcher, &sensor) in watchers.iter().zip(&sensors) {
            assert_eq!(ledger.seen_by(watcher), world.seen(sensor), "{sensor:?}");
            ledger.check_contacts(world, watcher);
        }
        let body = dice.pick(&mirror.ids());
        let observers = world.observers(body).ok();
        for (&watcher, sensor) in watchers.iter().zip(&sensors) {
            let sees = ledger.open.contains_key(&(watcher, body));
            assert_eq!(observers.iter().any(|observer| observer.watcher == watcher), sees);
            let (why, by_query) = (world.explain_watcher(watcher, body).ok(), world.explain(sensor, body).ok());
            assert_eq!((why.seen == 1, why.reason), (sees, by_query.reason), "{sensor:?}");
        }
    }
    assert!(ledger.exits > 1000, "{}", ledger.exits);
}

#[test]
fn the_observers_of_a_point_are_those_that_would_see_a_body_there() {
    let (mut dice, space) = (Dice::seeded(2), Space::around_origin(20.0, 3.0, 20.0));
    let mut mirror = furnished(&mut dice, space, 100, 2);
    let sensors = dice.many(60, |dice| SlSensor { flags: SL_SENSOR_LINE_OF_SIGHT, ..dice.sensor(space, 40.0, &[]) });
    let settings = dice.many(60, |dice| SlWatcher { paused: dice.one_in(5).into(), ..dice.settings() });
    let watchers = mirror.world.add_watchers(&sensors, &settings).ok();
    let mut found = 0;
    for _ in 0..200 {
        let SlBody { position, layer, team, group, .. } = dice.body(space);
        let probe = SlProbe { position, layer_mask: 1 << layer, team_mask: 1 << team, group };
        let observers = mirror.world.point_observers(&probe).ok();
        assert!(observers.is_sorted_by_key(|observer| observer.distance));
        let ids = mirror.add(&[SlBody { layer, team, group, ..point(position) }]).ok();
        for (i, sensor) in sensors.iter().enumerate() {
            let sees = mirror.oracle.sees(sensor, &mirror.oracle.region(sensor), ids[0]);
            let verdict = if settings[i].paused == 0 { sees } else { Verdict::No };
            let listed =
                observers.iter().any(|observer| (observer.watcher, observer.tag) == (watchers[i], settings[i].tag));
            assert!(verdict.allows(listed), "{probe:?} {sensor:?}");
        }
        mirror.remove(&ids).ok();
        found += observers.len();
    }
    assert!(found > 400, "{found}");
}

#[test]
fn a_body_that_leaves_the_group_it_names_does_not_enter_twice() {
    let (world, mut ledger) = (World::new(), Ledger::default());
    let watcher = world.watch(SlSensor { flags: SL_SENSOR_ONE_PER_GROUP, ..cone(10.0, 90.0) }, SlWatcher::default());
    let ids = world.add(&[4.0, 6.0].map(|z| SlBody { group: 5, ..point(v(0.0, 0.0, z)) })).ok();
    ledger.record(&world.step(0.1));
    world.set(&ids[..1], &[point(AHEAD)]).ok();
    ledger.record(&world.step(0.1));
    assert_eq!(ledger.seen_by(watcher), ids);
}
