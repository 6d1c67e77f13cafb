//! Scenes and levels that are opened, reloaded and saved with no disk.

use std::path::Path;
use std::sync::Arc;
use surefoot_controller::dim2::Role;
use surefoot_scenes::{Document, Files, Level, MemoryFiles, Overrides, SaveError, Scene, Shape3d, limits};

const MAP: &str = "<map width='2' height='1' tilewidth='8' tileheight='8'>
<tileset firstgid='1' source='../art/tiles.tsx'/>
<layer name='ground'><data encoding='csv'>1,2</data></layer></map>";
const TILESET: &str = "<tileset tilewidth='8' tileheight='8'>
<tile id='1'><properties><property name='oneway' value='true'/></properties></tile></tileset>";
const SCENE: &str =
    "format = 1\ndimensions = 3\ncharacter.spawn = [0, 0, 0]\n[[solid]]\nmesh = 'art/a.gltf'\n";
const MESH: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [2, 0, 3]}],
"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "a.bin"}]}"#;

fn dropped() -> Arc<MemoryFiles> {
    let files = MemoryFiles::default();
    files.insert("maps/cave.tmx", MAP);
    files.insert("art/tiles.tsx", TILESET);
    files.insert("scene.toml", SCENE);
    files.insert("art/a.gltf", MESH);
    files.insert("art/a.bin", [0, 0, 0, 2, 0, 0, 0, 0, 3_u8].map(|at| f32::from(at).to_le_bytes()).concat());
    Arc::new(files)
}

fn one_ways(document: &Document) -> usize {
    let Level::Dim2(level) = &document.scene().level else { panic!("not 2D") };
    level.solids.iter().flat_map(|solid| solid.parts()).filter(|part| part.role == Role::OneWay).count()
}

#[test]
fn a_level_reads_and_follows_its_external_tileset() {
    let files = dropped();
    let mut document = Document::open_in("maps/cave.tmx", files.clone()).unwrap();
    assert_eq!((one_ways(&document), document.changed_on_disk()), (1, false));
    files.insert("art/tiles.tsx", TILESET.replace("oneway", "colour"));
    assert!(document.changed_on_disk());
    document.reload().unwrap();
    assert_eq!((one_ways(&document), document.changed_on_disk()), (0, false));
    let scene = document.scene().clone();
    assert!(matches!(document.save_as("art/tiles.tsx", &scene), Err(SaveError::SourceLevel(_))));
}

#[test]
fn overrides_are_saved_beside_the_level_and_removed() {
    let files = dropped();
    for merge in [true, false] {
        let mut overrides = Overrides::default();
        overrides.merge = merge;
        Document::import_in("maps/cave.tmx", overrides.clone(), files.clone()).unwrap().save_overrides();
        assert_eq!(files.is_file(Path::new("maps/cave.tmx.surefoot")), merge);
        assert_eq!(Document::open_in("maps/cave.tmx", files.clone()).unwrap().overrides(), Some(&overrides));
    }
}

#[test]
fn a_scene_reads_its_mesh_and_finds_it_again_from_another_folder() {
    let files = dropped();
    let mut document = Document::open_in("scene.toml", files.clone()).unwrap();
    let scene = document.scene().clone();
    document.save_as("copies/scene.toml", &scene).unwrap();
    let Level::Dim3(level) = Document::open_in("copies/scene.toml", files).unwrap().into_scene().level else {
        panic!("not 3D")
    };
    let Shape3d::Mesh(mesh) = &level.solids[0].shape else { panic!("not a mesh") };
    assert_eq!(mesh.file, "../art/a.gltf");
    assert_eq!(
        mesh.nodes[0].triangles[0].map(|at| at.to_array()),
        [[0.0; 3], [2.0, 0.0, 0.0], [0.0, 0.0, 3.0]]
    );
}

#[test]
fn missing_and_oversized_files_are_refused() {
    let files = dropped();
    assert!(Document::open_in("Cargo.toml", files.clone()).unwrap_err().to_string().contains("no such file"));
    files.insert("art/a.bin", vec![0; limits::FILE_BYTES as usize + 1]);
    assert!(Scene::parse_in(SCENE, "scene.toml", &*files).unwrap_err().to_string().contains("128 MB"));
}
