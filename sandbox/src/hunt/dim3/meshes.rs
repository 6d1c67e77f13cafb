//! Generated terrain that is made of triangles: heightfields, flat faces and rough rock.

use super::features::{CENTRE, Site, Yard};
use crate::hunt::dice::Dice;
use surefoot_controller::glam::{DVec3, dvec3};
use surefoot_scenes::{Mesh, Shape3d};

impl Yard<'_> {
    /// Rolling ground in one mesh, smooth or rough, whose steepest parts may be over the slope limit.
    pub fn heightfield(&mut self) {
        let (size, half) = (self.rng.pick(&[0.5, 1.0, 2.0]), self.half_width);
        let (noise, swell) = (size * self.rng.pick(&[0.0, 0.1, 0.5]), self.rng.between(0.0, 1.2));
        let (wave, count) = (self.vector(0.4, 1.6), (2.0 * half / size).ceil() as u32);
        self.add_grid(CENTRE, [count; 2], |yard, across, along| {
            let (x, z) = (across * size - half, along * size - half);
            dvec3(x, swell * (x * wave.x).sin() * (z * wave.z).cos() + noise * yard.rng.f64(), z)
        });
    }

    /// An angle within a few degrees of the slope limit, on either side of it.
    fn slope_near_the_limit(&mut self) -> f64 {
        (f64::from(self.settings.body.max_slope) + self.rng.between(-6.0, 10.0)).clamp(1.0, 88.0).to_radians()
    }

    /// One flat face near the slope limit, cut into triangles.
    pub fn tiled_face(&mut self) {
        let (site, size) = (self.site(0.0), self.rng.between(0.4, 1.2));
        let (rise, run) = self.slope_near_the_limit().sin_cos();
        self.add_grid(site, [4, 6], |_, across, up| dvec3(across - 2.0, up * rise, up * run) * size);
    }

    /// The same face, of flush blocks.
    pub fn coursed_face(&mut self) {
        let (site, size) = (self.site(0.0), self.rng.between(0.4, 1.2));
        let (rise, run) = self.slope_near_the_limit().sin_cos();
        for course in (0..5).map(f64::from) {
            let [low, high] = [course, course + 1.0].map(|up| (up * size * run, up * size * rise));
            self.add_prism(site, [-2.0, 2.0], &[low, high, (high.0, low.1)]);
        }
    }

    /// A leaning cliff with a top, whose corners are out of line by up to 40% of a cell.
    pub fn rough_rock(&mut self) {
        let (site, size) = (self.site(0.0), self.rng.between(0.4, 1.0));
        let (noise, lean) = (self.rng.pick(&[0.05, 0.2, 0.4]), self.rng.between(-0.3, 0.5));
        let rows = self.rng.u32(2..7);
        self.add_grid(site, [6, rows + 3], |yard, across, along| {
            let up = along.min(rows.into());
            (dvec3(across - 3.0, up - 0.5, up * lean + along - up) + yard.vector(-noise, noise)) * size
        });
    }

    /// A mesh of `cells`, across and along, with each corner where `corner` says.
    fn add_grid(
        &mut self,
        site: Site,
        cells: [u32; 2],
        mut corner: impl FnMut(&mut Self, f64, f64) -> DVec3,
    ) {
        let [columns, rows] = cells;
        let mut corners = Vec::new();
        for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
            let point = corner(self, column.into(), row.into());
            corners.push(self.origin + site.place + site.turn * point);
        }
        let firsts = (0..rows).flat_map(|row| (0..columns).map(move |column| row * (columns + 1) + column));
        let indices = firsts.flat_map(|first| {
            let next_row = first + columns + 1;
            [first, next_row, first + 1, first + 1, next_row, next_row + 1]
        });
        let triangles: Vec<_> = indices.map(|index| corners[index as usize]).collect();
        Mesh::of_triangles(&triangles).into_iter().for_each(|mesh| self.add(Shape3d::Mesh(mesh)));
    }
}
