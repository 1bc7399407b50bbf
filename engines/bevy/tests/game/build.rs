use spritebake::Packer;

fn main() {
    Packer::new("sprites").trim(true).build();
    Packer::new("sprites/ui").build();
}
