//! Sheet → SVG.

use super::font::BASELINE;
use super::sheet::Sheet;
use crate::draw::{Anchor, Color, Mark};
use std::fmt::{Error, Write};
use surefoot_controller::glam::Vec2;

pub(super) fn write(sheet: &Sheet) -> Result<String, Error> {
    let mut svg = String::new();
    let Vec2 { x: width, y: height } = sheet.size;
    write!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
    writeln!(svg, r#"viewBox="0 0 {width} {height}" font-family="Ubuntu, Helvetica, Arial, sans-serif">"#)?;
    for (index, (Vec2 { x, y }, picture)) in sheet.pictures.iter().enumerate() {
        let Vec2 { x: width, y: height } = picture.size;
        writeln!(svg, r#"<clipPath id="cut{index}"><rect width="{width}" height="{height}"/></clipPath>"#)?;
        writeln!(svg, r#"<g transform="translate({x} {y})" clip-path="url(#cut{index})" stroke="none">"#)?;
        for mark in &picture.marks {
            writeln!(svg, "{}", element(mark))?;
        }
        svg.push_str("</g>\n");
    }
    svg.push_str("</svg>\n");
    Ok(svg)
}

fn element(mark: &Mark) -> String {
    match *mark {
        Mark::Fill { ref points, color } => {
            format!(r#"<polygon points="{}" {}/>"#, list(points), ink("fill", color))
        }
        Mark::Line { ref points, closed, width, color } => {
            let (tag, points) = (if closed { "polygon" } else { "polyline" }, list(points));
            format!(
                r#"<{tag} points="{points}" fill="none" stroke-width="{width}" {}/>"#,
                ink("stroke", color)
            )
        }
        Mark::Dot { center: Vec2 { x, y }, radius, color } => {
            format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius}" {}/>"#, ink("fill", color))
        }
        Mark::Text { ref text, at, anchor, size, color } => {
            let anchor = match anchor {
                Anchor::Left => "start",
                Anchor::Middle => "middle",
                Anchor::Right => "end",
            };
            let (x, y, ink, text) = (at.x, at.y + size * BASELINE, ink("fill", color), escape(text));
            format!(
                r#"<text x="{x:.2}" y="{y:.2}" font-size="{size}" text-anchor="{anchor}" {ink}>{text}</text>"#
            )
        }
    }
}

fn list(points: &[Vec2]) -> String {
    points.iter().map(|point| format!("{:.2},{:.2}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}

fn ink(attribute: &str, Color([red, green, blue, alpha]): Color) -> String {
    let color = format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}""##);
    match alpha {
        u8::MAX => color,
        _ => format!(r#"{color} {attribute}-opacity="{:.2}""#, f32::from(alpha) / 255.0),
    }
}

/// Keeps a scene's own words as text, and drops the characters that XML cannot hold.
fn escape(text: &str) -> String {
    let forbidden = |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace(forbidden, "").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
