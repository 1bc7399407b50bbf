//! A page on the GPU, and the triangles that are drawn from it.

use macroquad::color::{Color, WHITE};
use macroquad::models::{Mesh, Vertex, draw_mesh};
use macroquad::texture::{FilterMode, Image, Texture2D};
use spritebake::{FrameVertex, PageContent, PieceMesh, Quad, Size};

use crate::error::LoadError;

pub(crate) struct PageTexture {
    /// A mesh of one quad, which owns the texture. Reusing it saves allocating one for each sprite.
    quad: Mesh,
}

impl PageTexture {
    pub(crate) fn upload(page: PageContent<'_>, filter: FilterMode) -> Result<Self, LoadError> {
        let texture = match page {
            PageContent::Pixels(image) => texture(image.size(), image.rgba())?,
            PageContent::File {
                name,
                bytes: [0xff, 0xd8, ..],
            } => {
                return Err(LoadError(match cfg!(feature = "jpeg") {
                    true => format!("{name} is a JPEG that cannot be decoded"),
                    false => format!(
                        "{name} is a JPEG; add `features = [\"jpeg\"]` to spritebake-macroquad in Cargo.toml"
                    ),
                }));
            }
            PageContent::File { name, bytes } => {
                let image = Image::from_file_with_format(bytes, None).map_err(|_| {
                    LoadError(format!(
                        "{name} is no embedded PNG; leave `embed` and `texture` at their defaults, or use `load_bundle`"
                    ))
                })?;
                texture(
                    Size::new(image.width.into(), image.height.into()),
                    &image.bytes,
                )?
            }
            _ => return Err(LoadError("macroquad cannot show this kind of page".into())),
        };
        texture.set_filter(filter);
        let quad = Mesh {
            vertices: vec![Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, WHITE); 4],
            indices: Quad::INDICES.to_vec(),
            texture: Some(texture),
        };
        Ok(Self { quad })
    }

    pub(crate) fn texture(&self) -> Option<Texture2D> {
        self.quad.texture.clone()
    }

    /// This is a plain loop, since a game draws thousands of quads unoptimised.
    #[inline]
    pub(crate) fn draw_quad(&mut self, quad: &Quad, color: Color) {
        let (vertices, color, mut corner) = (self.quad.vertices.as_mut_slice(), color.into(), 0);
        while corner < 4 {
            let (position, uv) = (quad.positions[corner], quad.uvs[corner]);
            let vertex = &mut vertices[corner];
            (vertex.position.x, vertex.position.y) = (position.x, position.y);
            (vertex.uv.x, vertex.uv.y, vertex.color) = (uv.x, uv.y, color);
            corner += 1;
        }
        draw_mesh(&self.quad);
    }

    pub(crate) fn draw_piece(&self, piece: PieceMesh, color: Color) {
        let vertex = |FrameVertex { position, uv, .. }| {
            Vertex::new(position.x, position.y, 0.0, uv.x, uv.y, color)
        };
        draw_mesh(&Mesh {
            vertices: piece.vertices.into_iter().map(vertex).collect(),
            indices: piece.indices,
            texture: self.quad.texture.clone(),
        });
    }
}

fn texture(size: Size, rgba: &[u8]) -> Result<Texture2D, LoadError> {
    // macroquad's sides have 16 bits, and its own decoder cuts a longer one short.
    let (width, height) = (size.width as u16, size.height as u16);
    if usize::from(width) * usize::from(height) * 4 != rgba.len() {
        let message = "a page is too large for macroquad; set a `max_size` below 65,536";
        return Err(LoadError(message.into()));
    }
    Ok(Texture2D::from_rgba8(width, height, rgba))
}
