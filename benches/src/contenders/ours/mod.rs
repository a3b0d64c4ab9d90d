//! Sightline, through its C functions.

mod pair;
mod tasks;

use std::ops::Range;
use std::time::Duration;

use anyhow::Result;

use super::{Answer, Contender, each_frame, time};
use crate::plugin::types::*;
use crate::plugin::{Plugin, World, vector};
use crate::scene::workload::{CAPSULE_HEIGHT, CAPSULE_RADIUS, FOV, RANGE};
use crate::scene::{Aabb, Poses, Scene};
use pair::Pair;
use tasks::{OneByOne, Outlines, Query, Step, Task};

/// What Sightline is asked each frame. All but `Cones` use line of sight, and test capsules by volume.
#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    Cones,
    Query,
    /// A call for each sensor.
    QueryOneByOne,
    QueryOnTwoThreads,
    Step,
    StepOnTwoThreads,
    /// A step with hysteresis, awareness and memory.
    AwareStep,
    Outlines,
}

/// What becomes of a frame's moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Moves {
    Timed,
    Untimed,
    /// Bodies stop when the warm-up ends. Sensors walk on, untimed, so that no frame repeats another.
    Stopped,
}

pub struct Sightline {
    world: World,
    targets: Vec<SlId>,
    boxes: Vec<SlId>,
    task: Box<dyn Task>,
    moves: Moves,
}

impl Sightline {
    pub fn new(plugin: &'static Plugin, scene: &Scene, ask: Ask, moves: Moves) -> Result<Self> {
        let (world, poses) = (World::new(plugin)?, scene.poses());
        let targets = world.add(&target_bodies(scene, &poses, 0..poses.targets.len()))?;
        let boxes = world.add(&box_bodies(scene, 0..scene.boxes.len()))?;
        if let Some(mesh) = &scene.mesh {
            world.add_mesh(mesh)?;
        }
        let sensors = vec![sensor(scene, ask); poses.eyes.len()];
        let task: Box<dyn Task> = match ask {
            Ask::Cones | Ask::Query => Box::new(Query::new(sensors, None)),
            Ask::QueryOneByOne => Box::new(OneByOne::new(sensors)),
            Ask::QueryOnTwoThreads => Box::new(Query::new(sensors, Some(Pair::new()?))),
            Ask::Step => Box::new(Step::new(&world, &sensors, SlWatcher::default(), None)?),
            Ask::StepOnTwoThreads => Box::new(Step::new(&world, &sensors, SlWatcher::default(), Some(Pair::new()?))?),
            Ask::AwareStep => Box::new(Step::new(&world, &sensors, stealth_guard(), None)?),
            Ask::Outlines => Box::new(Outlines::new(sensors)),
        };
        Ok(Self { world, targets, boxes, task, moves })
    }

    /// Removes these targets and boxes, and adds what the scene now has in their places.
    pub fn replace(&mut self, scene: &Scene, targets: Range<usize>, boxes: Range<usize>) -> Result<Duration> {
        let new_targets = target_bodies(scene, &scene.poses(), targets.clone());
        let new_boxes = box_bodies(scene, boxes.clone());
        time(|| {
            for (ids, bodies) in [(&mut self.targets[targets], &new_targets), (&mut self.boxes[boxes], &new_boxes)] {
                self.world.remove(ids)?;
                ids.copy_from_slice(&self.world.add(bodies)?);
            }
            Ok(())
        })
    }

    pub fn into_world(self) -> World {
        self.world
    }
}

impl Contender for Sightline {
    fn warm_up(&mut self, frames: &[Poses]) -> Result<()> {
        for poses in frames {
            self.world.move_bodies(&self.targets, &poses.targets)?;
            // Queries change nothing, so they can't age a world.
            if self.task.remembers() {
                self.task.aim(&self.world, poses)?;
                self.task.ask(&self.world)?;
            }
        }
        Ok(())
    }

    fn run(&mut self, frames: &[Poses]) -> Result<Vec<Duration>> {
        each_frame(frames, |poses| {
            let moving = time(|| {
                if self.moves != Moves::Stopped {
                    self.world.move_bodies(&self.targets, &poses.targets)?;
                }
                self.task.aim(&self.world, poses)
            })?;
            let asking = time(|| self.task.ask(&self.world))?;
            Ok(if self.moves == Moves::Timed { moving + asking } else { asking })
        })
    }

    fn answer(&mut self) -> Result<Answer> {
        self.task.answer(&self.world)
    }
}

fn sensor(scene: &Scene, ask: Ask) -> SlSensor {
    let sight = if ask == Ask::Cones { 0 } else { SL_SENSOR_LINE_OF_SIGHT };
    let volume = if scene.workload.capsules { SL_SENSOR_VOLUME } else { 0 };
    let area = SlArea { kind: SL_AREA_CONE, range: RANGE, fov: FOV, ..SlArea::default() };
    SlSensor { area, flags: sight | volume, ..SlSensor::default() }
}

fn stealth_guard() -> SlWatcher {
    SlWatcher {
        keep_range: 2.0,
        keep_angle: 10.0,
        grace_time: 0.25,
        notice_time: 1.0,
        memory_time: 5.0,
        ..SlWatcher::default()
    }
}

fn target_bodies(scene: &Scene, poses: &Poses, indices: Range<usize>) -> Vec<SlBody> {
    let body = |index: usize| SlBody {
        tag: index as u64,
        position: vector(poses.targets[index]),
        shape: if scene.workload.capsules { SL_SHAPE_CAPSULE } else { SL_SHAPE_POINT },
        radius: CAPSULE_RADIUS,
        half_height: CAPSULE_HEIGHT / 2.0 - CAPSULE_RADIUS,
        ..SlBody::default()
    };
    indices.map(body).collect()
}

fn box_bodies(scene: &Scene, indices: Range<usize>) -> Vec<SlBody> {
    let body = |wall: &Aabb| {
        let [position, half_extents] = scene.centre_and_half_extents(wall).map(vector);
        SlBody { position, shape: SL_SHAPE_BOX, half_extents, role: SL_ROLE_OCCLUDER, ..SlBody::default() }
    };
    scene.boxes[indices].iter().map(body).collect()
}
