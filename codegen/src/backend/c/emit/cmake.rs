//! Generating `CMakeLists.txt`.

use super::context::Context;

/// Returns the file for a static library of `sources`, which are paths in the output directory.
pub fn emit(context: &Context<'_>, sources: &[&str]) -> String {
    let library = context.name("contract");
    let sources = String::from_iter(sources.iter().map(|path| format!("    {path}\n")));
    format!(
        "cmake_minimum_required(VERSION 3.13...4.0)\n\
         project({library} LANGUAGES C)\n\n\
         add_library({library} STATIC\n{sources})\n\
         target_include_directories({library} PUBLIC include)\n\
         target_compile_features({library} PUBLIC c_std_99)\n\n\
         # With a section for each function, `--gc-sections` leaves out the codecs that are not used.\n\
         if(CMAKE_C_COMPILER_ID MATCHES \"GNU|Clang\" AND NOT MSVC)\n    \
             target_compile_options({library} PRIVATE -ffunction-sections -fdata-sections)\n\
         endif()\n"
    )
}
