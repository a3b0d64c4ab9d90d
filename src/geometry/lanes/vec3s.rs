//! Eight vectors at a time.

use std::ops::{Add, Mul, Sub};

use fearless_simd::f32x4;
use fearless_simd::prelude::*;
use glam::{Mat3, Vec3};

use super::{Floats, LANES};

/// Eight vectors in memory, a row for each axis.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Rows(pub [[f32; LANES]; 3]);

impl Rows {
    #[inline(always)]
    pub fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: Vec3) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = value.to_array();
    }

    #[inline(always)]
    pub fn row<S: Simd>(&self, simd: S, axis: usize) -> Floats<S> {
        Floats::load_array(simd, self.0[axis])
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vec3s<S> {
        Vec3s { x: self.row(simd, 0), y: self.row(simd, 1), z: self.row(simd, 2) }
    }
}

/// Eight vectors in registers.
#[derive(Clone, Copy)]
pub struct Vec3s<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Vec3s<S> {
    #[inline(always)]
    pub fn splat(simd: S, value: Vec3) -> Self {
        Self { x: Floats::splat(simd, value.x), y: Floats::splat(simd, value.y), z: Floats::splat(simd, value.z) }
    }

    /// From the first three of each lane's four values.
    #[inline(always)]
    pub fn gather<'a>(simd: S, lane: impl Fn(usize) -> &'a [f32; 4]) -> Self {
        let mut pairs = [Floats::splat(simd, 0.0); 4];
        for (index, pair) in pairs.iter_mut().enumerate() {
            *pair =
                f32x4::load_array_ref(simd, lane(2 * index)).combine(f32x4::load_array_ref(simd, lane(2 * index + 1)));
        }
        let [a, b, c, d] = pairs;
        let (xz, later_xz) = (a.unzip_low(b), c.unzip_low(d));
        Self { x: xz.unzip_low(later_xz), y: a.unzip_high(b).unzip_low(c.unzip_high(d)), z: xz.unzip_high(later_xz) }
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.x.simd
    }

    #[inline(always)]
    pub fn store(self) -> Rows {
        Rows([self.x.to_array(), self.y.to_array(), self.z.to_array()])
    }

    #[inline(always)]
    pub fn get(self, lane: usize) -> Vec3 {
        Vec3::new(self.x[lane], self.y[lane], self.z[lane])
    }

    #[inline(always)]
    pub fn dot(self, other: impl SimdInto<Self, S>) -> Floats<S> {
        (self * other).element_sum()
    }

    #[inline(always)]
    pub fn cross(self, Self { x, y, z }: Self) -> Self {
        Self { x: self.y * z - self.z * y, y: self.z * x - self.x * z, z: self.x * y - self.y * x }
    }

    #[inline(always)]
    pub fn element_sum(self) -> Floats<S> {
        self.x + self.y + self.z
    }

    #[inline(always)]
    pub fn length(self) -> Floats<S> {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self { x: self.x.abs(), y: self.y.abs(), z: self.z.abs() }
    }

    #[inline(always)]
    pub fn min(self, other: impl SimdInto<Self, S>) -> Self {
        let other = other.simd_into(self.simd());
        Self { x: self.x.min(other.x), y: self.y.min(other.y), z: self.z.min(other.z) }
    }

    #[inline(always)]
    pub fn max(self, other: impl SimdInto<Self, S>) -> Self {
        let other = other.simd_into(self.simd());
        Self { x: self.x.max(other.x), y: self.y.max(other.y), z: self.z.max(other.z) }
    }

    #[inline(always)]
    pub fn min_element(self) -> Floats<S> {
        self.x.min(self.y).min(self.z)
    }

    #[inline(always)]
    pub fn max_element(self) -> Floats<S> {
        self.x.max(self.y).max(self.z)
    }

    /// One over each component, kept finite so that a slab test never multiplies 0 by infinity.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        Self { x: finite_inverse(self.x), y: finite_inverse(self.y), z: finite_inverse(self.z) }
    }

    /// The components along each of `axes`.
    #[inline(always)]
    pub fn into_frame(self, axes: &Mat3) -> Self {
        Self { x: self.dot(axes.x_axis), y: self.dot(axes.y_axis), z: self.dot(axes.z_axis) }
    }

    /// The opposite of `into_frame`.
    #[inline(always)]
    pub fn out_of_frame(self, axes: &Mat3) -> Self {
        self.into_frame(&axes.transpose())
    }
}

#[inline(always)]
fn finite_inverse<S: Simd>(value: Floats<S>) -> Floats<S> {
    (1.0 / value).min(1e18).max(-1e18)
}

impl<S: Simd> SimdFrom<Vec3, S> for Vec3s<S> {
    #[inline(always)]
    fn simd_from(simd: S, value: Vec3) -> Self {
        Self::splat(simd, value)
    }
}

impl<S: Simd> SimdFrom<Floats<S>, S> for Vec3s<S> {
    #[inline(always)]
    fn simd_from(_: S, value: Floats<S>) -> Self {
        Self { x: value, y: value, z: value }
    }
}

macro_rules! componentwise {
    ($($operator:ident $method:ident),*) => {$(
        impl<S: Simd, T: SimdInto<Self, S>> $operator<T> for Vec3s<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: T) -> Self {
                let other = other.simd_into(self.simd());
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), z: self.z.$method(other.z) }
            }
        }
    )*};
}
componentwise!(Add add, Sub sub, Mul mul);
