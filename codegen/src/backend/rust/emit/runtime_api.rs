//! Every piece of generated code that differs between the two runtimes: the one with a heap, and
//! `no_alloc`. The rest of the Rust generator gets these pieces from here, and never asks which
//! runtime a crate has.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::syntax::number;
use super::{CratePlan, names};
use crate::backend::rust::plan::Features;
use crate::contract::Envelope;
use crate::runtime::wire::Limits;

/// Gives the generated code that depends on which runtime the crate has: the one with a heap, or
/// `no_alloc`.
#[derive(Clone, Copy)]
pub struct RuntimeApi {
    has_heap: bool,
}

impl CratePlan {
    pub fn runtime(&self) -> RuntimeApi {
        RuntimeApi { has_heap: self.memory.has_heap }
    }
}

/// The body of the function in an `Encode` impl.
pub enum EncodeBody {
    /// The function writes nothing, because the type is encoded in zero bytes.
    Nothing,
    /// The function is never called, because this expression has a type with no values.
    Never(TokenStream),
    /// The function makes these calls on the writer `out`. The code ends in an expression that
    /// returns the writer.
    Calls(TokenStream),
}

/// The differences between the two runtimes that affect the whole crate, such as features and
/// exports.
impl RuntimeApi {
    fn pick<T>(self, with_heap: T, no_alloc: T) -> T {
        if self.has_heap { with_heap } else { no_alloc }
    }

    /// Returns the folder of `runtime/rust` whose `mod.rs` lists the runtime's modules.
    pub fn source_folder(self) -> &'static str {
        self.pick("", "no_alloc/")
    }

    /// Returns `#[cfg(feature = "alloc")]`, for an item that needs a heap in a no-alloc crate.
    /// Returns `None` for a crate that always has a heap.
    pub fn alloc_gate(self) -> Option<TokenStream> {
        self.pick(None, Some(quote!(#[cfg(feature = "alloc")])))
    }

    pub fn may_link_alloc(self, features: &Features) -> bool {
        self.has_heap || features.may_be_on("alloc")
    }

    /// Returns the Cargo features that the generated crate always enables in `serde` and
    /// `serde_with`.
    pub fn serde_features(self) -> &'static [&'static str] {
        self.pick(&["alloc"][..], &[])
    }

    /// Returns the names from the runtime's `wire` module that the generated crate's root
    /// re-exports.
    pub fn wire_exports(self) -> TokenStream {
        let limits = self.pick(quote!(Limits,), quote!());
        quote!(Decode, Encode, Error, ErrorKind, #limits Records)
    }

    /// Returns the imports of `format!`, `vec!`, `ToString` and `ToOwned`, which the user's
    /// conversion code for a `replace` option may expect to be in scope. Returns `None` for a
    /// no-alloc crate.
    pub fn conversion_imports(self) -> Option<TokenStream> {
        self.has_heap.then(|| {
            quote! {
                #[allow(unused_imports)]
                use alloc::{borrow::ToOwned as _, format, string::ToString as _, vec};
            }
        })
    }
}

/// The differences between the two runtimes in the contract's types and their `Encode` and `Decode`
/// impls.
impl RuntimeApi {
    /// Whether the generated types borrow their unbounded strings, bytes and packed records from
    /// the message, as they do in a no-alloc crate.
    pub fn values_borrow(self) -> bool {
        !self.has_heap
    }

    pub fn types_module_doc(self) -> &'static str {
        self.pick(
            " The contract's types, which own their data.",
            " The contract's types. A `string` or `bytes` that has no bound borrows from the \
             message.",
        )
    }

    /// Returns the runtime's function that fills a bounded map or set from an array, or `None` if
    /// generated code uses `from_iter`.
    pub fn bounded_map_constructor(self) -> Option<TokenStream> {
        self.pick(None, Some(quote!(crate::runtime::bounded::filled)))
    }

    /// Returns the method to put in a type's `Encode` impl, with the given `body`.
    pub fn encode_function(self, body: EncodeBody) -> TokenStream {
        let function = |out: TokenStream, body: TokenStream| {
            self.pick(
                quote!(fn encode_to_sink<S: Sink>(&self, #out: S) -> S { #body }),
                quote!(fn encode_to_writer(&self, #out: &mut Writer<'_>) { #body }),
            )
        };
        match body {
            EncodeBody::Nothing if self.has_heap => function(quote!(out), quote!(out)),
            EncodeBody::Nothing => function(quote!(_), quote!()),
            EncodeBody::Never(empty) => function(quote!(_), quote!(match #empty {})),
            EncodeBody::Calls(calls) if self.has_heap => function(quote!(out), calls),
            EncodeBody::Calls(calls) => function(quote!(out), quote!(#calls;)),
        }
    }

    /// Returns the name of the writer's method that writes a field as the narrower type that it had
    /// in an older format version, such as `u8` for what is now a `u32`. With a heap that is
    /// `put_older_shape`, whose error names the field if the value does not fit. The `no_alloc`
    /// runtime uses its ordinary `put_in`.
    pub fn put_older_shape(self) -> TokenStream {
        self.pick(quote!(put_older_shape), quote!(put_in))
    }

    /// Returns the statement that a generated `skip` runs before the field `name`, where an older
    /// format version has it as a narrower type, such as `u8` for what is now a `u32`. Returns
    /// `None` for the `no_alloc` runtime.
    ///
    /// When a value does not fit that type, `encode_at` reads its own output back. This statement
    /// then fails on purpose, which gives the error the field's path.
    pub fn before_skipping_earlier(self, name: &str) -> Option<TokenStream> {
        self.has_heap.then(|| quote!(r.before_older_shape(#name)?;))
    }

    /// Returns the condition that the format being read has a variant that exists only in `formats`,
    /// for an enum with a fallback. With a heap, it also lets `encode_at` find the variant's path.
    pub fn has_variant(self, formats: impl ToTokens) -> TokenStream {
        if self.has_heap { quote!(r.has_variant(#formats)?) } else { quote!(r.is_in(#formats)) }
    }

    /// Returns the head of the `Decode` impl for the type `name`, which has `generics` if it
    /// borrows.
    pub fn decode_head(self, name: TokenStream, generics: Option<TokenStream>) -> TokenStream {
        match generics {
            _ if self.has_heap => quote!(impl Decode for #name),
            Some(generics) => quote!(impl #generics Decode #generics for #name #generics),
            None => quote!(impl Decode<'_> for #name),
        }
    }

    /// Returns the `OLDER_FORMATS` constant for the `Decode` impl of a versioned message. It holds
    /// the versions before `current`, which the runtime then reads with separate code. Returns
    /// `None` if there is no older version, or for the `no_alloc` runtime, where the same code
    /// reads every version.
    pub fn older_formats(self, Envelope { oldest, current }: Envelope) -> Option<TokenStream> {
        let [start, end] = [oldest, current].map(number);
        (self.has_heap && oldest < current)
            .then(|| quote!(const OLDER_FORMATS: Range<u16> = #start..#end;))
    }

    /// Returns two types for the signature of a generated reading function: the `Reader` of a
    /// message that lives for `lifetime`, and the error type.
    pub fn reader_types(self, lifetime: TokenStream) -> (TokenStream, TokenStream) {
        self.pick(
            (quote!(Reader<#lifetime, impl Format>), quote!(Error)),
            (quote!(Reader<#lifetime>), quote!(NoValue)),
        )
    }

    /// Yields `text`, to be passed to the runtime as an extra argument for its error messages.
    /// Yields nothing for the `no_alloc` runtime, whose errors hold no text.
    pub fn error_text(self, text: &str) -> std::option::IntoIter<&str> {
        self.has_heap.then_some(text).into_iter()
    }

    /// Returns the minimum number of variants for which an enum's reader is written so that it
    /// compiles to a jump table. Returns `None` for the `no_alloc` runtime, which prefers small
    /// code.
    pub fn min_arms_for_jump_table(self) -> Option<usize> {
        self.pick(Some(5), None)
    }
}

/// The generated code for a reader's depth and memory limits, which the `no_alloc` runtime does not
/// have.
impl RuntimeApi {
    pub fn default_limits(self) -> Option<Limits> {
        self.pick(Some(Limits::DEFAULT), None)
    }

    /// Whether values that take no bytes on the wire count against the reader's memory limit, so
    /// that a short message cannot cause unbounded work. The `no_alloc` runtime needs no such
    /// limit, since the cap on a type's size in memory already bounds that work.
    pub fn limits_empty_values(self) -> bool {
        self.has_heap
    }

    /// Returns the type and the default value of the limits that a channel's reader takes: `Limits`
    /// and `Limits::DEFAULT`, or `()` for both in the `no_alloc` runtime.
    pub fn channel_limits(self) -> (TokenStream, TokenStream) {
        self.pick((quote!(Limits), quote!(Limits::DEFAULT)), (quote!(()), quote!(())))
    }

    /// Returns the last parameter of the generated `Channel::read`: `limits: &Limits`, or an
    /// ignored `&()` for the `no_alloc` runtime, which has no limits.
    pub fn limits_parameter(self) -> TokenStream {
        self.pick(quote!(limits: &Limits), quote!((): &()))
    }

    /// Returns a call of `function` on the variable `bytes`, with the variable `limits` if the
    /// runtime has limits. For `decode`, that is `decode_with(bytes, limits)`, or else
    /// `decode(bytes)`.
    pub fn call_with_limits(self, function: &str) -> TokenStream {
        let [limited, plain] = [&format!("{function}_with"), function].map(names::ident);
        self.pick(quote!(#limited(bytes, limits)), quote!(#plain(bytes)))
    }

    /// Returns `function` of the payload's `module` as a function of bytes and limits, which is the
    /// form in which a service's client takes it from either runtime.
    pub fn function_with_limits(self, module: &TokenStream, function: &str) -> TokenStream {
        let [limited, plain] = [&format!("{function}_with"), function].map(names::ident);
        self.pick(quote!(#module::#limited), quote!(|bytes, _| #module::#plain(bytes)))
    }
}

/// The differences between the two runtimes in a payload's generated module.
impl RuntimeApi {
    /// Returns a payload's public decoding and validating functions. `decode` and `validate` are
    /// their bodies, `value` is the decoded type, and `note` is extra doc lines for the generated
    /// `decode`.
    pub fn payload_decoders(
        self,
        value: TokenStream,
        note: Option<TokenStream>,
        decode: TokenStream,
        validate: TokenStream,
    ) -> TokenStream {
        if !self.has_heap {
            return quote! {
                /// Reads a message.
                #note
                #[inline]
                pub fn decode(bytes: &[u8]) -> Result<#value, Error> { #decode }

                /// Checks a message as [`decode`] does, but builds nothing.
                #[inline]
                pub fn validate(bytes: &[u8]) -> Result<(), Error> { #validate }
            };
        }
        quote! {
            /// Reads a message, under the default limits.
            #note
            #[inline]
            pub fn decode(bytes: &[u8]) -> Result<#value, Error> { decode_with(bytes, &Limits::DEFAULT) }

            /// Reads a message, under `limits`.
            #[inline]
            pub fn decode_with(bytes: &[u8], limits: &Limits) -> Result<#value, Error> { #decode }

            /// Checks a message as [`decode`] does, but allocates nothing.
            #[inline]
            pub fn validate(bytes: &[u8]) -> Result<(), Error> { validate_with(bytes, &Limits::DEFAULT) }

            /// Checks a message as [`decode_with`] does, but allocates nothing.
            #[inline]
            pub fn validate_with(bytes: &[u8], limits: &Limits) -> Result<(), Error> { #validate }
        }
    }

    /// Returns the call that validates `bytes` with the `Decode` impl of a payload's `Value`.
    pub fn validate_value(self) -> TokenStream {
        let owner = self.pick(quote!(self::Value), quote!(<self::Value as Decode>));
        let call = self.call_with_limits("validate");
        quote!(#owner::#call)
    }

    /// Returns the call that decodes a payload from the variable `bytes`. `adapter` is the runtime
    /// value that says how to read it, such as `Maybe(Le)` for an `option<u16le>`. `wire` is a type
    /// whose `Decode` impl accepts the same bytes, and is used to validate them. `trailing` is the
    /// expression that says whether extra bytes may follow.
    pub fn read_payload(
        self,
        wire: &TokenStream,
        trailing: &TokenStream,
        adapter: impl ToTokens,
    ) -> TokenStream {
        self.pick(
            quote!(crate::wire::read_payload::<#wire, _>(bytes, limits, #trailing, #adapter)),
            quote!(crate::wire::read_payload(bytes, #trailing, #adapter)),
        )
    }

    /// Returns the call that checks that the variable `bytes` is a valid encoding of the type
    /// `wire`. `trailing` is the expression that says whether extra bytes may follow.
    pub fn validate_payload(self, wire: &TokenStream, trailing: &TokenStream) -> TokenStream {
        let limits = self.pick(quote!(limits,), quote!());
        quote!(crate::wire::validate_payload::<#wire>(bytes, #limits #trailing))
    }

    /// Returns the methods of `PayloadInfo` that validate a message by running `body`.
    pub fn payload_info_validators(self, body: TokenStream) -> TokenStream {
        let head = quote! {
            /// Checks that `bytes` is a valid message of this payload, without building its value.
            #[inline]
            pub fn validate(&self, bytes: &[u8]) -> Result<(), Error>
        };
        let with_limits = quote! {
            #head { self.validate_with(bytes, &Limits::DEFAULT) }

            /// Like [`validate`](Self::validate), under `limits`.
            #[inline]
            pub fn validate_with(&self, bytes: &[u8], limits: &Limits) -> Result<(), Error> { #body }
        };
        self.pick(with_limits, quote!(#head { #body }))
    }

    /// Returns a payload's `encoded_len` function, with which callers of a no-alloc crate size
    /// their buffers. Returns no tokens for the runtime with a heap. The function takes
    /// `name: given`, and measures the expression `message`.
    pub fn encoded_len(
        self,
        name: &str,
        given: &TokenStream,
        message: &TokenStream,
    ) -> TokenStream {
        let doc = format!(" The length in bytes of `{name}` when it is encoded.");
        let name = names::ident(name);
        let function = quote! {
            #[doc = #doc]
            #[inline]
            pub fn encoded_len(#name: #given) -> usize { Encode::encoded_len(#message) }
        };
        self.pick(quote!(), function)
    }

    /// Returns the extra arguments that the `no_alloc` runtime's `impl_payload!` takes for a schema
    /// payload: its Rust type `value`, and `adapter`, the expression that says how to write it. The
    /// runtime with a heap takes none.
    pub fn marker_arguments(self, value: TokenStream, adapter: impl ToTokens) -> TokenStream {
        self.pick(quote!(), quote!(, #value, #adapter))
    }

    /// Returns a versioned payload's `decode_versioned_with` function, which decodes under the
    /// caller's limits and also gives the message's format version. Returns `None` for the
    /// `no_alloc` runtime, which has no limits.
    pub fn decode_versioned_with(self) -> Option<TokenStream> {
        self.has_heap.then(|| {
            quote! {
                /// Like [`decode_versioned`], under `limits`.
                #[inline]
                pub fn decode_versioned_with(bytes: &[u8], limits: &Limits) -> Result<(self::Value, u16), Error> {
                    Ok((decode_with(bytes, limits)?, peek_version(bytes)?))
                }
            }
        })
    }

    /// Returns a versioned payload's functions, such as `encode_at`, that encode a message in a
    /// format version that the caller chooses. `value` is the message's Rust type.
    pub fn versioned_encoders(self, value: TokenStream) -> TokenStream {
        let alloc_gate = self.alloc_gate();
        let head = quote! {
            /// Encodes `value` in format `version`, without the fields that this format lacks.
            ///
            /// Fails if `version` is not a supported format, or cannot represent a part of `value`.
            #alloc_gate
            #[inline]
            pub fn encode_at(value: &#value, version: u16) -> Result<Vec<u8>, Error>
        };
        if self.has_heap {
            return quote! {
                #head { crate::wire::encode_at(value, version, OLDEST_FORMAT_VERSION, FORMAT_VERSION) }
            };
        }
        let formats = quote!(OLDEST_FORMAT_VERSION..=FORMAT_VERSION);
        quote! {
            #head { crate::wire::encode_at(value, version, #formats, validate) }

            /// Like [`encode_to_slice`], in format `version` and without the fields that it lacks.
            ///
            /// Fails if `version` is not a supported format, or cannot represent a part of `value`.
            #[inline]
            pub fn encode_to_slice_at<'a>(value: &#value, version: u16, buffer: &'a mut [u8]) -> Result<&'a mut [u8], Error> {
                crate::wire::encode_to_slice_at(value, version, #formats, buffer)
            }
        }
    }

    /// Returns the name and type of the parameter that `Packed::pack` writes to.
    pub fn pack_target(self) -> (TokenStream, TokenStream) {
        self.pick((quote!(buffer), quote!(Vec<u8>)), (quote!(out), quote!(Writer<'_>)))
    }

    /// Returns the functions that write a `packed` payload, a sequence of fixed-width records. With
    /// a heap, they are `encode` and `encode_into`. Without one, the callback `encoders` generates
    /// them, given an expression that implements `Encode` for the records.
    pub fn packed_encoders(self, encoders: impl FnOnce(TokenStream) -> TokenStream) -> TokenStream {
        if !self.has_heap {
            return encoders(quote!(&EndToEnd(records)));
        }
        quote! {
            /// Encodes `records` as one message.
            pub fn encode(records: &[self::Record]) -> Vec<u8> {
                let mut buffer = Vec::new();
                encode_into(records, &mut buffer);
                buffer
            }

            /// Appends `records` to `buffer`.
            pub fn encode_into(records: &[self::Record], buffer: &mut Vec<u8>) {
                crate::wire::pack_all(records, buffer);
            }
        }
    }
}

/// The differences between the two runtimes in a channel's generated module.
impl RuntimeApi {
    /// Returns the type of a reader's buffer, for frames of at most `max_len` bytes with framing.
    pub fn frame_buffer(self, max_len: usize) -> TokenStream {
        let max_len = number(max_len);
        self.pick(quote!(Vec<u8>), quote!([u8; #max_len]))
    }

    /// Returns the type in which a channel's `Message` enum holds the fixed-width records of a
    /// `packed` payload. `module` is the path of that payload's module.
    pub fn records_type(self, module: &TokenStream) -> TokenStream {
        self.pick(quote!(Vec<#module::Record>), quote!(Records<'a, #module::Record>))
    }

    /// Returns the type in which a channel's `Message` enum holds an `opaque` payload: bytes that
    /// the contract does not describe.
    pub fn opaque_type(self) -> TokenStream {
        self.pick(quote!(Vec<u8>), quote!(&'a [u8]))
    }

    /// Returns an expression that implements `Encode` and writes the records in the variable
    /// `value`. `module` is the path of their packed payload's module.
    pub fn records_as_encode(self, module: &TokenStream) -> TokenStream {
        self.pick(
            quote!(&crate::runtime::frames_heap_only::Opaque(&#module::encode(value))),
            quote!(&crate::wire::Opaque::of_records(value)),
        )
    }

    /// Returns an expression that implements `Encode` and writes the variable `value`, the bytes of
    /// an opaque payload, unchanged.
    pub fn opaque_as_encode(self) -> TokenStream {
        self.pick(
            quote!(&crate::runtime::frames_heap_only::Opaque(value)),
            quote!(&crate::wire::Opaque(value)),
        )
    }

    /// Returns the functions that read one `frame` of a channel whose transport separates frames.
    pub fn frame_decoders(self, frame: &TokenStream) -> TokenStream {
        let decode = quote!(crate::runtime::frames::channel::decode::<self::Channel>);
        let head = quote! {
            /// Reads one whole frame, such as a datagram.
            #[inline]
            pub fn decode(bytes: &[u8]) -> Result<#frame, FrameError>
        };
        let with_limits = quote! {
            #head { decode_with(bytes, &Limits::DEFAULT) }

            /// Like [`decode`], under `limits`.
            #[inline]
            pub fn decode_with(bytes: &[u8], limits: &Limits) -> Result<#frame, FrameError> {
                #decode(bytes, limits)
            }
        };
        self.pick(with_limits, quote!(#head { #decode(bytes, &()) }))
    }
}
