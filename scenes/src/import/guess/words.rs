//! The one table of what designers' words mean, and how names and properties are matched to it.

use crate::import::plan::Labels;
use unicode_normalization::UnicodeNormalization;

/// Of two meanings in one name, the earlier wins: `wall shadows` is scenery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    Moving,
    OneWay,
    Ladder,
    /// Said not to collide.
    Passable,
    Liquid,
    Hazard,
    /// A pickup, a creature or a trigger.
    Thing,
    Scenery,
    /// Made for collision, so it outranks the art that it traces.
    Collision,
    /// Solid as a layer. As a class or a value, one-way if there is other ground.
    Platform,
    Terrain,
    Player,
    Start,
    /// Ground as an IntGrid value. A layer of grass or rocks is more often scenery.
    Material,
    /// The likeliest layer, if none says that it is solid.
    Main,
}

use Meaning::*;

const WORDS: &[(Meaning, &str)] = &[
    (Moving, "moving movable moveable mover elevator lift dynamic kinematic falling pushable 移动"),
    (
        OneWay,
        "oneway 1way jumpthrough jumpthru passthrough passthru dropthrough dropthru fallthrough semisolid toponly 单向",
    ),
    (Ladder, "ladder rope vine climb climbable echelle leiter escalera 梯"),
    (
        Passable,
        "nocollision nocollide noncollidable noncolliding nonsolid notsolid noclip passable sensor navigation navmesh occluder occlusion empty air none void",
    ),
    (Liquid, "water lava acid liquid magma swim river sea ocean agua eau wasser 水 岩浆"),
    (
        Hazard,
        "spike hazard danger death deadly dead kill damage hurt hurtbox trap saw fire pit lethal poison thorn 刺 陷阱",
    ),
    (
        Thing,
        "coin gem diamond star key item pickup collectible collectable powerup bonus treasure chest fruit heart \
             enemy enemies monster slime mob npc boss spawner trigger door exit goal finish checkpoint portal teleport warp \
             switch lever button bounce spring trampoline camera patrol path waypoint route event sound text 金币 敌人",
    ),
    (
        Scenery,
        "background bg backdrop back behind far sky cloud parallax deco decor decal detail prop scenery ornament \
               shadow shading light overlay fx effect foliage plant bush tree flower sign torch fog secret fake \
               fondo fond hintergrund 背景 装饰",
    ),
    (
        Collision,
        "collision collide collider collidable colliding collisionable col coll solid physics blocking blocked blocker \
                 hitbox impassable unwalkable colision kollision 碰撞 衝突 当たり",
    ),
    (Platform, "platform plateforme plataforma plattform shelf shelves ledge bridge plank 平台"),
    (
        Terrain,
        "ground terrain wall floor ceiling slope ramp stair block brick pipe land cliff obstacle walkable \
               suelo pared sol mur boden wand 地面 地形 墙 壁 床",
    ),
    (Player, "player hero p1 protagonist avatar jugador joueur spieler 玩家 主角 プレイヤー"),
    (Start, "spawn start entrance entry 出生 起点"),
    (Material, "dirt stone rock grass sand ice snow wood metal earth soil mud concrete steel crate"),
    (Main, "main level map world stage tile tilemap foreground fg front middle mid midground base"),
];

/// A word of the table that is this long also matches the start of a longer one: `waterfall`.
const SHORTEST_STEM: usize = 5;
/// A word of the table that is this long also matches with one of [`ENDINGS`]: `killing`, `solide`.
const SHORTEST_ROOT: usize = 4;
const ENDINGS: &[&str] = &["e", "en", "ed", "er", "ers", "ing", "ings", "y"];
/// Ladders that are as often decoration.
const HANGINGS: &[&str] = &["rope", "vine"];
/// Words beside `spawn` that do not say whose it is.
const PLACES: &[&str] = &["point", "pos", "position", "location", "marker", "default", "initial", "true"];
/// Words in a property's key that say nothing: `isSolid`.
const FILLERS: &[&str] = &["is", "has", "can", "tile", "layer"];
/// Keys whose value is a class: `type = "ladder"`.
const CLASS_KEYS: &[&str] = &[
    "type",
    "kind",
    "class",
    "tag",
    "body",
    "bodytype",
    "collisiontype",
    "collidertype",
    "collision",
    "collider",
    "collides",
    "solid",
    "physics",
];
const SIDES: &[&str] = &["up", "top", "down", "bottom", "left", "right"];

/// A known word in a name or a property, and its meaning.
#[derive(Clone, Debug)]
pub(super) struct Keyword {
    pub meaning: Meaning,
    pub words: String,
    /// A property is a statement; a name is only a hint.
    pub is_property: bool,
}

/// `PlayerSpawn_2` as `player`, `spawn`, `2`. Accents are dropped.
fn split(name: &str) -> Vec<String> {
    let letters: Vec<char> =
        name.nfd().filter(|mark| !('\u{300}'..='\u{36f}').contains(mark)).nfc().collect();
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let before = letters[index.saturating_sub(1)];
        let ends_capitals = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        let starts = (letter.is_uppercase() && (before.is_lowercase() || ends_capitals))
            || letter.is_numeric() != before.is_numeric();
        if starts || !letter.is_alphanumeric() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

fn look_up(matches: impl Fn(&str) -> bool) -> Option<Meaning> {
    static TABLE: std::sync::LazyLock<Vec<(Meaning, &str)>> = std::sync::LazyLock::new(|| {
        WORDS
            .iter()
            .flat_map(|&(meaning, words)| words.split_whitespace().map(move |word| (meaning, word)))
            .collect()
    });
    TABLE.iter().find(|(_, word)| matches(word)).map(|&(meaning, _)| meaning)
}

fn exactly(word: &str) -> Option<Meaning> {
    look_up(|known| matches!(word.strip_prefix(known), Some("" | "s" | "es")))
}

fn inflected(word: &str) -> Option<Meaning> {
    look_up(|known| {
        let mut roots =
            [known, known.trim_end_matches('e')].into_iter().filter(|root| root.len() >= SHORTEST_ROOT);
        roots.any(|root| word.strip_prefix(root).is_some_and(|ending| ENDINGS.contains(&ending)))
    })
}

/// Scripts without spaces have their words anywhere in a name.
fn loosely(word: &str) -> Option<Meaning> {
    look_up(|known| match known.is_ascii() {
        true => {
            known.len() >= SHORTEST_STEM && word.starts_with(known) || known == "deco" && word.contains(known)
        }
        false => word.contains(known),
    })
}

/// The meaning of each word of `name`, and of each two that make one: `one way`.
pub(super) fn meanings(name: &str) -> Vec<Meaning> {
    let words = split(name);
    let singles =
        words.iter().filter_map(|word| exactly(word).or_else(|| loosely(word)).or_else(|| inflected(word)));
    singles.chain(words.windows(2).filter_map(|pair| exactly(&pair.concat()))).collect()
}

/// Whether a word of `name` is one of `words`, or its plural.
pub(super) fn has_any(name: &str, words: &[&str]) -> bool {
    split(name).iter().any(|own| words.iter().any(|word| matches!(own.strip_prefix(word), Some("" | "s"))))
}

/// Whether `name` means a ladder only by a word such as `rope`.
pub(super) fn is_hanging(name: &str) -> bool {
    let (hangings, rest): (Vec<_>, Vec<_>) =
        split(name).into_iter().partition(|word| HANGINGS.iter().any(|it| word.starts_with(it)));
    !hangings.is_empty() && !meanings(&rest.join(" ")).contains(&Ladder)
}

/// Whether a word of `name` may say whose spawn it is: `BatSpawn`.
pub(super) fn has_unknown_word(name: &str) -> bool {
    let is_known = |word: &String| {
        word.len() < 2
            || word.parse::<u64>().is_ok()
            || PLACES.contains(&word.as_str())
            || !meanings(word).is_empty()
    };
    !key_words(name).iter().all(is_known)
}

/// The keyword of the first name that has one.
pub(super) fn named(labels: &Labels) -> Option<Keyword> {
    labels.names.iter().find_map(|name| {
        Some(Keyword { meaning: meanings(name).into_iter().min()?, words: name.clone(), is_property: false })
    })
}

/// Whether a property tells more than a name. Ground that has `shadow = true` is still ground.
pub(super) fn outweighs(stated: &Keyword, named: Option<&Keyword>) -> bool {
    !(matches!(stated.meaning, Thing | Scenery)
        && named.is_some_and(|named| matches!(named.meaning, Collision | Platform | Terrain)))
}

/// What each property says.
pub(super) fn statements(labels: &Labels) -> impl Iterator<Item = Keyword> {
    labels.properties.iter().filter_map(|(key, value)| {
        Some(Keyword {
            meaning: of_property(key, value)?,
            words: format!("{key}={value}"),
            is_property: true,
        })
    })
}

/// What the most telling property says.
pub(super) fn stated(labels: &Labels) -> Option<Keyword> {
    // Spikes that are said to collide do, and lava that is said not to is no less lava.
    let rank = |word: &Keyword| {
        (
            matches!(word.meaning, Liquid | Hazard | Thing | Scenery),
            word.meaning != Platform && word.meaning >= Collision,
            word.meaning,
        )
    };
    only_from_above(labels).or_else(|| statements(labels).min_by_key(rank))
}

/// The words of a key, without a namespace such as `nez:`.
fn key_words(key: &str) -> Vec<String> {
    let mut words = split(key.rsplit([':', '.']).next().unwrap_or(key));
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    words
}

fn truth(value: &str) -> Option<bool> {
    match value.to_lowercase().as_str() {
        "true" | "1" | "yes" | "" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

fn of_property(key: &str, value: &str) -> Option<Meaning> {
    let words = key_words(key);
    let phrase = words.concat();
    // For Godot, a shape has the number of its layer, counted from 0.
    if key.to_lowercase().ends_with("layer") && value.parse::<u32>().is_ok() {
        match phrase.as_str() {
            "physics" => return Some(Collision),
            "navigation" | "occlusion" => return Some(Scenery),
            _ => {}
        }
    }
    let Some(is_true) = truth(value) else {
        return CLASS_KEYS.contains(&phrase.as_str()).then(|| match value.to_lowercase().as_str() {
            "static" | "full" | "all" => Some(Collision),
            "top" | "up" => Some(OneWay),
            _ => meanings(value).into_iter().min(),
        })?;
    };
    // A whole key must match, or `wallJump` would make a wall. One-ways and player spawns are safe in any key.
    let all = meanings(&words.join(" "));
    let in_part = [OneWay, Player]
        .into_iter()
        .find(|each| all.contains(each) && (*each == OneWay || all.contains(&Start)));
    // `grounded` does not make ground.
    let whole = exactly(&phrase).or_else(|| inflected(&phrase).filter(|&meaning| meaning <= Collision));
    match (whole.or(in_part), is_true) {
        (None, true) if phrase == "floating" => Some(OneWay),
        (Some(Collision), false) => Some(Passable),
        (Some(Passable), false) if phrase == "passable" => Some(Collision),
        // Top-down games mark with this what does not collide.
        _ if phrase == "walkable" => None,
        (Some(Material | Main), _) | (_, false) => None,
        // These are as often the key of a count, an id or a text.
        (Some(Moving | Thing | Scenery | Player | Start), true) if !value.eq_ignore_ascii_case("true") => {
            None
        }
        (meaning, true) => meaning,
    }
}

/// Tiles may collide side by side: `collideUp = true`, `collideDown = false`.
fn only_from_above(labels: &Labels) -> Option<Keyword> {
    let sides = labels.properties.iter().filter_map(|(key, value)| match &key_words(key)[..] {
        [word, side] if exactly(word) == Some(Collision) && SIDES.contains(&side.as_str()) => {
            (truth(value) == Some(true)).then_some((matches!(side.as_str(), "up" | "top"), key))
        }
        _ => None,
    });
    let sides: Vec<_> = sides.collect();
    let meaning = if sides.iter().all(|&(is_top, _)| is_top) { OneWay } else { Collision };
    Some(Keyword { meaning, words: format!("{}=true", sides.first()?.1), is_property: true })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_word_by_word() {
        let cases = [
            ("Collisions", Some(Collision)),
            ("Wall_shadows", Some(Scenery)),
            ("Foreground", Some(Main)),
            ("Back Ground", Some(Scenery)),
            ("one-way platforms", Some(OneWay)),
            ("BGWalls", Some(Scenery)),
            ("castledeco", Some(Scenery)),
            ("No collision", Some(Passable)),
            ("EnemySpawn", Some(Thing)),
            ("mainPlayer", Some(Player)),
            ("Start", Some(Start)),
            ("碰撞层", Some(Collision)),
            ("Colours", None),
            ("Colisión", Some(Collision)),
            ("E\u{301}chelles", Some(Ladder)),
            ("Wände", Some(Terrain)),
            ("プレイヤー", Some(Player)),
            ("damaging floor", Some(Hazard)),
        ];
        for (name, meaning) in cases {
            assert_eq!(meanings(name).into_iter().min(), meaning, "{name}");
        }
    }

    #[test]
    fn properties_are_read_by_their_whole_key_and_their_value() {
        let cases = [
            ("collides", "true", Some(Collision)),
            ("collides", "false", Some(Passable)),
            ("nez:isOneWayPlatform", "true", Some(OneWay)),
            ("oneway", "false", None),
            ("bodyType", "static", Some(Collision)),
            ("type", "ladder", Some(Ladder)),
            ("wallJump", "true", None),
            ("collisionGroup", "0", None),
            ("solide", "true", Some(Collision)),
            ("grounded", "true", None),
            ("physics_layer", "0", Some(Collision)),
        ];
        for (key, value, meaning) in cases {
            assert_eq!(of_property(key, value), meaning, "{key}={value}");
        }
    }
}
