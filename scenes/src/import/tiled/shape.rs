//! The outline of an object that is not a tile.

use super::model::Object;
use crate::import::plan::{Figure, Labels};
use crate::{Bounds, angle};
use glam::{DAffine2, DVec2};
use std::f64::consts::PI;

impl Object {
    /// Fills in what it leaves to its template. The tile is the caller's to look up.
    pub fn inherit(&mut self, template: &Self) {
        let given = |own: &Option<String>| own.clone().filter(|text| !text.is_empty());
        self.name = given(&self.name).or_else(|| template.name.clone());
        self.kind =
            given(&self.kind).or(given(&self.class)).or(given(&template.kind)).or(given(&template.class));
        self.width = self.width.or(template.width);
        self.height = self.height.or(template.height);
        self.rotation = self.rotation.or(template.rotation);
        if !(self.point || self.ellipse || self.capsule || self.polygon.is_some() || self.polyline.is_some())
        {
            (self.point, self.ellipse, self.capsule) = (template.point, template.ellipse, template.capsule);
            (self.polygon, self.polyline) = (template.polygon.clone(), template.polyline.clone());
            self.text = self.text.take().or_else(|| template.text.clone());
        }
        self.properties.0 = std::mem::take(&mut self.properties.0).inherit(&template.properties.0);
    }

    pub fn labels(&self) -> Labels {
        let names = [&self.kind, &self.class, &self.name].into_iter().flatten().map(String::as_str);
        let mut labels = self.properties.with_names(names);
        labels.data.extend(self.text.as_ref().map(|it| ("text".to_owned(), it.0.clone())));
        labels
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// From its own frame to its layer's. It turns clockwise about its position.
    pub fn placement(&self) -> DAffine2 {
        let right = angle::direction(self.rotation.unwrap_or(0.0).to_radians());
        DAffine2::from_cols(right, right.perp(), DVec2::new(self.x, self.y))
    }

    /// The box around it, if it is a text.
    pub fn text_box(&self) -> Option<Bounds> {
        let corners = || Figure::rectangle(DVec2::ZERO, self.size()).moved(self.placement()).points();
        self.text.as_ref().map(|_| Bounds::around(corners()))
    }

    /// In its layer's frame. A point or a text has none.
    pub fn figure(&self) -> Option<Figure> {
        let size = self.size();
        let figure = match (&self.polygon, &self.polyline) {
            (Some(points), _) => Figure::Polygon(points.iter().map(|&point| point.into()).collect()),
            (_, Some(points)) => Figure::Line(points.iter().map(|&point| point.into()).collect()),
            _ if self.point || self.text.is_some() || size == DVec2::ZERO => return None,
            _ if self.ellipse => {
                Figure::Ellipse(DAffine2::from_scale_angle_translation(size / 2.0, 0.0, size / 2.0))
            }
            _ if self.capsule => capsule(size),
            _ => Figure::rectangle(DVec2::ZERO, size),
        };
        Some(figure.moved(self.placement()))
    }
}

/// A box with its shorter sides rounded.
fn capsule(size: DVec2) -> Figure {
    let (radius, steps) = (size.min_element() / 2.0, Figure::ELLIPSE_SIDES / 4);
    let corners = [DVec2::ONE, DVec2::new(-1.0, 1.0), DVec2::NEG_ONE, DVec2::new(1.0, -1.0)];
    let arcs = corners.into_iter().zip(0..).flat_map(|(corner, quarter)| {
        let center = size / 2.0 + corner * (size / 2.0 - radius);
        let angle = move |step| PI / 2.0 * (f64::from(quarter) + f64::from(step) / f64::from(steps));
        (0..=steps).map(move |step| center + radius * angle::direction(angle(step)))
    });
    Figure::Polygon(arcs.collect())
}
