//! A batch shares work between its elements, and must still give what they would one at a time.

use sightline::*;
use testkit::build::*;
use testkit::dice::Dice;
use testkit::driver::{World, last_error};
use testkit::random::Space;

use crate::worlds::{furnished, polygons};

/// Returns how many hits there were.
#[track_caller]
fn assert_as_alone(world: &World, sensors: &[SlSensor]) -> usize {
    let mut batch = world.query(sensors);
    let message = last_error();
    let mut first_bad = None;
    for (index, &sensor) in sensors.iter().enumerate() {
        let mut alone = world.query(&[sensor]);
        assert_eq!(batch.did(index), alone.did(0), "{sensor:?}");
        first_bad = first_bad.or((!alone.did(0)).then_some(index));
        for hits in [&mut batch.value[index], &mut alone.value[0]] {
            hits.sort_by_key(|hit| hit.body);
        }
        assert_eq!(batch.value[index], alone.value[0], "{sensor:?}");
    }
    assert!(first_bad.is_none_or(|index| message.starts_with(&format!("sensors[{index}]"))), "{message}");
    batch.value.iter().map(Vec::len).sum()
}

/// Runs of them share an area, and a few are bad.
fn sensors(dice: &mut Dice, count: usize, space: Space, polygons: &[SlId]) -> Vec<SlSensor> {
    let mut last = cone(20.0, 120.0);
    dice.many(count, |dice| {
        let sensor = if dice.one_in(4) { dice.sensor(space, 25.0, polygons) } else { last };
        last = SlSensor { position: dice.place(space), ..dice.options(sensor) };
        match dice.below(40) {
            0 => SlSensor { position: v(f32::NAN, 0.0, 0.0), ..last },
            1 => SlSensor { area: SlArea { near_range: -1.0, ..last.area }, ..last },
            2 => SlSensor { forward: ORIGIN, ..last },
            _ => last,
        }
    })
}

#[test]
fn sensors_of_any_mix_see_in_a_batch_what_they_see_alone() {
    let (mut dice, space) = (Dice::seeded(1), Space::around_origin(100.0, 3.0, 100.0));
    let mirror = furnished(&mut dice, space, 5000, 2);
    let hits = [2, 31, 32, 33, 200]
        .map(|count| assert_as_alone(&mirror.world, &sensors(&mut dice, count, space, &polygons(&mirror))));
    assert!(hits.iter().sum::<usize>() > 1000, "{hits:?}");
}

#[test]
fn a_world_too_large_for_the_cache_answers_each_sensor_in_its_place() {
    let (mut dice, space, world) = (Dice::seeded(2), Space::around_origin(900.0, 2.0, 900.0), World::new());
    world.add(&dice.many(270_000, |dice| point(dice.place(space)))).ok();
    let mut sensors = sensors(&mut dice, 400, space, &[]);
    // Together these reach too many leaves to be scouted for as a party.
    let wide = SlSensor { max_hits: 5, ..sensor(area(SL_AREA_SPHERE, 300.0, 0.0), 0) };
    sensors.extend([wide; 40]);
    assert!(assert_as_alone(&world, &sensors) > 2000);
}

#[test]
fn a_polygon_is_refused_right_after_its_release() {
    let (mut dice, world) = (Dice::seeded(3), World::new());
    let polygon = testkit::driver::create_polygon(&dice.polygon(5.0)).ok();
    let sensor = sensor(SlArea { polygon, ..area(SL_AREA_POLYGON, 0.0, 0.0) }, 0);
    assert!(world.query(&[sensor]).did(0));
    assert_eq!(sl_polygon_release(polygon), SL_OK);
    assert!(!world.query(&[sensor]).did(0));
}

#[test]
fn every_move_counts_among_turns_jumps_and_repeats() {
    let (mut dice, space) = (Dice::seeded(4), Space::around_origin(120.0, 3.0, 120.0));
    let mut mirror = furnished(&mut dice, space, 4000, 0);
    let (ids, mut sure) = (mirror.ids(), 0);
    for _ in 0..24 {
        let (count, turns_one_in, crowd) = (dice.pick(&[40, 400, 5000]), dice.pick(&[2, 30]), dice.place(space));
        let moves = dice.many(count, |dice| {
            let id = dice.pick(&ids);
            let SlBody { position, rotation, .. } = mirror.body(id);
            let near = |dice: &mut Dice, centre| dice.place(Space { centre, half: v(0.5, 0.5, 0.5) });
            let places = [position, near(dice, position), near(dice, position), near(dice, crowd)];
            (id, dice.pick(&places), if dice.one_in(turns_one_in) { dice.rotation() } else { rotation })
        });
        let (ids, positions, rotations): (Vec<_>, Vec<_>, Vec<_>) = moves.into_iter().collect();
        mirror.move_to(&ids, &positions, Some(&rotations)).ok();
        let everywhere = sensor(area(SL_AREA_SPHERE, 1e4, 0.0), 0);
        for hit in mirror.world.look(everywhere) {
            assert_eq!((hit.point, hit.tag), (mirror.body(hit.body).position, mirror.body(hit.body).tag));
        }
        let near = |position| SlSensor { position, ..sensor(area(SL_AREA_SPHERE, 2.0, 0.0), 0) };
        sure += mirror.check_query(&positions.into_iter().take(40).map(near).collect::<Vec<_>>());
    }
    assert!(sure > 2000, "{sure}");
}
