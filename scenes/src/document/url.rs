//! A packed scene in the fragment of an address, which a browser sends to no server.
//!
//! A link is `SITE#scene1.DATA`. The data is the scene's text, in zlib, in URL-safe Base64.

use crate::{MemoryFiles, Scene, SceneError};
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::{ZlibDecoder, ZlibEncoder};
use std::fmt;
use std::io::Read;
use std::path::Path;

const MARK: &str = "#scene";
const VERSION: &str = "1.";
/// Some mail programs write the mark so.
const ESCAPED_MARK: &str = "%23scene";
/// Letters of data. Windows takes no command line much longer. It also bounds the text, to 23 MB.
const LONGEST: usize = 30_000;

/// A scene needs this many letters, which is more than a link may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong(usize);

impl fmt::Display for TooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the scene takes {} letters, and a link holds {LONGEST}", self.0)
    }
}

/// The link that opens the packed scene `text` at `site`.
pub fn link_to(site: &str, text: &str) -> Result<String, TooLong> {
    let mut bytes = Vec::new();
    // Reading from memory cannot fail.
    let _ = ZlibEncoder::new(text.as_bytes(), Compression::best()).read_to_end(&mut bytes);
    let data = BASE64_URL_SAFE_NO_PAD.encode(bytes);
    if data.len() > LONGEST { Err(TooLong(data.len())) } else { Ok(format!("{site}{MARK}{VERSION}{data}")) }
}

/// Whether `source` is meant as a link, even a damaged one.
pub fn is_link(source: &str) -> bool {
    fragment_of(source).is_some()
}

/// What follows the mark, without the line breaks and reply marks of a mail. The site before it does not matter.
fn fragment_of(source: &str) -> Option<String> {
    let (_, rest) = source.rsplit_once(MARK).or_else(|| source.rsplit_once(ESCAPED_MARK))?;
    let fragment = rest.replace(|letter: char| letter.is_whitespace() || letter == '>', "");
    fragment.chars().next().is_none_or(|first| first.is_ascii_digit()).then_some(fragment)
}

/// Punctuation around `link` does no harm. Its scene can name no file.
pub(super) fn scene_in(link: &str) -> Result<Scene, SceneError> {
    let name = Path::new("the link");
    let refuse = |cause: String| {
        SceneError::of_file(name, cause, "copy all of it again, or ask for the scene as a file")
    };
    let damaged = || refuse("it is damaged or cut short".to_owned());
    let fragment = fragment_of(link).ok_or_else(damaged)?;
    let Some(data) = fragment.strip_prefix(VERSION) else {
        let is_later = fragment.split_once('.').is_some_and(|(version, _)| version.parse::<u32>().is_ok());
        let later = || SceneError::of_file(name, "a later Surefoot made it", "open it with that");
        return Err(if is_later { later() } else { damaged() });
    };
    let data =
        data.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric() && !"-_".contains(letter));
    if data.len() > LONGEST {
        return Err(refuse(TooLong(data.len()).to_string()));
    }
    let (bytes, mut text) = (BASE64_URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?, String::new());
    ZlibDecoder::new(&bytes[..]).read_to_string(&mut text).map_err(|_| damaged())?;
    Scene::parse_in(&text, name, &MemoryFiles::default())
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCENE: &str = "format = 1\nname = 'Étage'\nopen_at = 1\ncharacter.spawn = [0, 0]\n[[solid]]\nbox = [[-9, -1], [9, 0]]\n";

    fn refusal(link: &str) -> String {
        Scene::open(link).unwrap_err().to_string()
    }

    #[test]
    fn a_link_opens_as_a_mail_or_a_chat_passes_it_on() {
        let link = link_to("https://example.org/a b/?c=d", SCENE).unwrap();
        let wrapped = format!("{}\r\n {}", &link[..60], &link[60..]);
        let quoted = format!("> {}\n> > {}", &link[..60], &link[60..]);
        let (escaped, bare) = (link.replace('#', "%23"), link_to("localhost:8000", SCENE).unwrap());
        let punctuated = [format!(" <{link}>.\n"), format!("({link}),")];
        for passed_on in punctuated.into_iter().chain([link, wrapped, quoted, escaped, bare]) {
            assert_eq!(Scene::open(&passed_on).unwrap(), Scene::parse(SCENE, "").unwrap(), "{passed_on}");
        }
    }

    #[test]
    fn no_cut_and_no_changed_letter_goes_unseen() {
        let link = link_to("surefoot:", SCENE).unwrap();
        for end in "surefoot:#scene".len()..link.len() {
            assert!(refusal(&link[..end]).contains("damaged or cut short"), "{end}");
            let changed = Scene::open(format!("{}A{}", &link[..end], &link[end + 1..]));
            assert!(changed.is_err() || changed.unwrap() == Scene::parse(SCENE, "").unwrap(), "{end}");
        }
        assert!(refusal("surefoot:#scene2.abc").contains("a later Surefoot"));
        assert!(refusal("drafts/#scenery.toml").contains("no such file"));
    }

    #[test]
    fn a_long_link_is_neither_made_nor_read() {
        let noise: String = std::iter::repeat_with(fastrand::alphanumeric).take(40_000).collect();
        assert!(link_to("", &noise).is_err());
        let refusal = refusal(&format!("surefoot:#scene1.{noise}"));
        assert!(refusal.contains("40000 letters") && refusal.len() < 200, "{refusal}");
    }

    #[test]
    fn a_link_reads_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let level = folder.path().join("cave.tmx");
        let map = "<map width='1' height='1' tilewidth='8' tileheight='8'><layer name='Ground'><data encoding='csv'>1</data></layer></map>";
        std::fs::write(&level, map).unwrap();
        let text = format!("format = 1\nlevel = '{}'", level.display());
        Scene::parse(&text, "").unwrap();
        assert!(refusal(&link_to("surefoot:", &text).unwrap()).contains("no such file"));
    }
}
