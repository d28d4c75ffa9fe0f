// Printed by the example `list_api`.
mod lib { use station_contract::{ Class , PayloadInfo , Versioning , Payload , UnknownValue , Decode , Encode , Error , ErrorKind , Records , heapless }; }
mod channels { use station_contract::channels::{ Channel , Frame , FrameCodec , KeptFrame , FrameError , StreamError , write_to , PortReader , write_to_port , write_to_port_async , FrameReader }; }
mod constants { use station_contract::constants::{ LABEL }; }
mod types_aliases { use station_contract::types::*;
use station_contract :: constants ;
check ! { fn f (value : Label) -> heapless :: String < { constants :: LABEL } > { value } }
check ! { fn f < 'a > (value : Note < 'a >) -> Option < & 'a str > { value } }
}
mod types_chunk { use station_contract::types::*;
use station_contract :: { Decode , Encode } ;
implements ! (Chunk < 'a > : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Chunk < 'a >) { match value { Chunk { address : v0 , data : v1 , digest : v2 } => { let _ : (u32 , & 'a [u8] , heapless :: Vec < u8 , 4 > ,) = (v0 , v1 , v2 ,) ; } } } }
check ! { fn f < 'a > (address : u32 , data : & 'a [u8]) -> Chunk < 'a > { < Chunk < 'a > > :: new (address , data) } }
implements ! (Chunk < '_ > : Encode) ;
implements ! (Chunk < 'a > : Decode < 'a >) ;
}
mod types_fault { use station_contract::types::*;
use station_contract :: { Decode , Encode , UnknownValue } ;
implements ! (Fault : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Fault) { match value { Fault :: Busy { } => { let _ : () = () ; } Fault :: Iced { } => { let _ : () = () ; } } } }
const _ : usize = < Fault > :: MAX_ENCODED_LEN ;
implements ! (Fault : TryFrom < u16 >) ;
implements ! (Fault : Encode) ;
implements ! (Fault : Decode < 'a >) ;
implements ! (Fault : serde :: Serialize) ;
implements ! (Fault : serde :: Deserialize < 'a >) ;
}
mod types_header { use station_contract::types::*;
use station_contract :: { Decode , Encode } ;
implements ! (Header : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Header) { match value { Header { kind : v0 } => { let _ : (u8 ,) = (v0 ,) ; } } } }
const _ : usize = < Header > :: MAX_ENCODED_LEN ;
implements ! (Header : Encode) ;
implements ! (Header : Decode < 'a >) ;
}
mod types_hop { use station_contract::types::*;
use core :: num :: NonZero ;
use station_contract :: { Decode , Encode } ;
implements ! (Hop < 'a > : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Hop < 'a >) { match value { Hop { name : v0 , cost : v1 } => { let _ : (& 'a str , Option < NonZero < u16 > > ,) = (v0 , v1 ,) ; } } } }
implements ! (Hop < '_ > : Encode) ;
implements ! (Hop < 'a > : Decode < 'a >) ;
}
mod types_numbers { use station_contract::types::*;
use core :: num :: NonZero ;
use station_contract :: { Decode , Encode } ;
implements ! (Numbers : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Numbers) { match value { Numbers { 0 : v0 , 1 : v1 , 2 : v2 , 3 : v3 , 4 : v4 , 5 : v5 , 6 : v6 , 7 : v7 , 8 : v8 , 9 : v9 } => { let _ : (u64 , i64 , u128 , i128 , i8 , f64 , bool , NonZero < u32 > , usize , isize ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } } } }
const _ : usize = < Numbers > :: MAX_ENCODED_LEN ;
implements ! (Numbers : Encode) ;
implements ! (Numbers : Decode < 'a >) ;
}
mod types_power { use station_contract::types::*;
use station_contract :: { Decode , Encode } ;
implements ! (Power : Clone , Copy , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : Power) { match value { Power :: Mains { } => { let _ : () = () ; } Power :: Solar { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } } } }
const _ : usize = < Power > :: MAX_ENCODED_LEN ;
implements ! (Power : Encode) ;
implements ! (Power : Decode < 'a >) ;
}
mod types_request { use station_contract::types::*;
use station_contract :: types :: { Chunk , Fault , Hop , Label , Note , Numbers , Sensor } ;
use station_contract :: { Decode , Encode , pending } ;
implements ! (Request < 'a > : Clone , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : Request < 'a >) { match value { Request :: Reset { } => { let _ : () = () ; } Request :: Show { text : v0 , note : v1 , icon : v2 } => { let _ : (& 'a str , Note < 'a > , char ,) = (v0 , v1 , v2 ,) ; } Request :: Flash { 0 : v0 } => { let _ : (Chunk < 'a > ,) = (v0 ,) ; } Request :: Route { 0 : v0 , 1 : v1 } => { let _ : (heapless :: Vec < Hop < 'a > , 3 > , [Label ; 2] ,) = (v0 , v1 ,) ; } Request :: Tune { offsets : v0 , channels : v1 , ports : v2 } => { let _ : (heapless :: LinearMap < Sensor , i32 , 3 > , heapless :: index_set :: FnvIndexSet < u8 , 4 > , heapless :: LinearMap < u16 , () , 3 > ,) = (v0 , v1 , v2 ,) ; } Request :: Count { 0 : v0 } => { let _ : (Numbers ,) = (v0 ,) ; } Request :: Reply { 0 : v0 } => { let _ : (Result < () , Fault > ,) = (v0 ,) ; } Request :: Run { 0 : v0 , 1 : v1 } => { let _ : (u8 , Option < pending :: Script > ,) = (v0 , v1 ,) ; } } } }
implements ! (Request < '_ > : Encode) ;
implements ! (Request < 'a > : Decode < 'a >) ;
}
mod types_sensor { use station_contract::types::*;
use station_contract :: { Decode , Encode , UnknownValue } ;
implements ! (Sensor : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Sensor) { match value { Sensor :: Wind { } => { let _ : () = () ; } Sensor :: Rain { } => { let _ : () = () ; } } } }
const _ : usize = < Sensor > :: MAX_ENCODED_LEN ;
implements ! (Sensor : TryFrom < u8 >) ;
implements ! (Sensor : Encode) ;
implements ! (Sensor : Decode < 'a >) ;
}
mod types_settings { use station_contract::types::*;
use station_contract :: types :: { Label , Power } ;
use station_contract :: { Decode , Encode } ;
implements ! (Settings < 'a > : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Settings < 'a >) { match value { Settings { format : v0 , period : v1 , banner : v2 , key : v3 , label : v4 , gains : v5 , power : v6 } => { let _ : (u16 , u16 , & 'a str , & 'a [u8] , Label , heapless :: LinearMap < u8 , [Label ; 2] , 2 > , Power ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } } } }
check ! { fn f < 'a > (period : u16 , key : & 'a [u8] , label : Label , gains : heapless :: LinearMap < u8 , [Label ; 2] , 2 > , power : Power) -> Settings < 'a > { < Settings < 'a > > :: new (period , key , label , gains , power) } }
implements ! (Settings < '_ > : Default) ;
implements ! (Settings < '_ > : Encode) ;
implements ! (Settings < 'a > : Decode < 'a >) ;
}
mod builders_request { use station_contract::builders::request::*;
use station_contract :: types :: { Note , Request , Sensor } ;
check ! { fn f < 'a > (text : & 'a str) -> Show < 'a > { < Request < 'a > > :: show (text) } }
check ! { fn f < 'a > (offsets : heapless :: LinearMap < Sensor , i32 , 3 > , ports : heapless :: LinearMap < u16 , () , 3 >) -> Tune { < Request < 'a > > :: tune (offsets , ports) } }
implements ! (Show < 'a > : Clone , Debug) ;
check ! { fn f < 'a > (value : Show < 'a >) { match value { _ => { } } } }
check ! { fn f < 'a > (it : Show < 'a > , value : & 'a str) -> Show < 'a > { it . with_note (value) } }
check ! { fn f < 'a > (it : Show < 'a > , value : char) -> Show < 'a > { it . with_icon (value) } }
check ! { fn f < 'a > (this : Show < 'a >) -> Request < 'a > { < Show < 'a > > :: build (this) } }
implements ! (Request < 'a > : From < Show < 'a > >) ;
implements ! (Tune : Clone , Debug) ;
check ! { fn f < 'a > (value : Tune) { match value { _ => { } } } }
check ! { fn f (it : Tune , value : heapless :: index_set :: FnvIndexSet < u8 , 4 >) -> Tune { it . with_channels (value) } }
check ! { fn f < > (this : Tune) -> Request < 'static > { < Tune > :: build (this) } }
implements ! (Request < '_ > : From < Tune >) ;
}
mod payloads_log { use station_contract::payloads::log::*;
const _ : & str = NAME ;
const _ : & [& str] = SITES ;
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_report { use station_contract::payloads::report::*;
use station_contract :: { Encode , Error , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f < 'a > (value : Value < 'a >) -> (u16 , & 'a str) { value } }
check ! { fn f < > (value : & Value < '_ >) -> alloc :: vec :: Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value < '_ > , buffer : & mut alloc :: vec :: Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value < '_ > , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (value : & Value < '_ >) -> usize { encoded_len (value) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value < '_ > , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_request { use station_contract::payloads::request::*;
use station_contract :: types :: Request ;
use station_contract :: { Decode , Encode , Error , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f < 'a > (value : Value < 'a >) -> Request < 'a > { value } }
check ! { fn f < > (value : & Value < '_ >) -> alloc :: vec :: Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value < '_ > , buffer : & mut alloc :: vec :: Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value < '_ > , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (value : & Value < '_ >) -> usize { encoded_len (value) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value < '_ > , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_samples { use station_contract::payloads::samples::*;
use station_contract :: { Encode , Error , Records } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : usize = RECORD_SIZE ;
implements ! (Record : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Record) { match value { Record { at : v0 , wind : v1 } => { let _ : (u32 , [i16 ; 2] ,) = (v0 , v1 ,) ; } } } }
check ! { fn f < > (records : & [Record]) -> alloc :: vec :: Vec < u8 > { encode (records) } }
check ! { fn f < > (records : & [Record] , buffer : & mut alloc :: vec :: Vec < u8 >) { encode_into (records , buffer) } }
check ! { fn f < 'a > (records : & [Record] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (records , buffer) } }
check ! { fn f < > (records : & [Record]) -> usize { encoded_len (records) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Records < '_ , Record > , Error > { decode (bytes) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_settings { use station_contract::payloads::settings::*;
use station_contract :: types :: Settings ;
use station_contract :: { Decode , Encode , Error , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
const _ : u16 = OLDEST_FORMAT_VERSION ;
const _ : u16 = FORMAT_VERSION ;
check ! { fn f < 'a > (value : Value < 'a >) -> Settings < 'a > { value } }
check ! { fn f < > (value : & Value < '_ >) -> alloc :: vec :: Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value < '_ > , buffer : & mut alloc :: vec :: Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value < '_ > , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (value : & Value < '_ >) -> usize { encoded_len (value) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value < '_ > , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8]) -> Result < (Value < '_ > , u16) , Error > { decode_versioned (bytes) } }
check ! { fn f < > (bytes : & [u8]) -> Result < u16 , Error > { peek_version (bytes) } }
check ! { fn f < > (value : & Value < '_ > , version : u16) -> Result < alloc :: vec :: Vec < u8 > , Error > { encode_at (value , version) } }
check ! { fn f < 'a > (value : & Value < '_ > , version : u16 , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice_at (value , version , buffer) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod channels_uart { use station_contract::channels::uart::*;
use station_contract :: channels :: { FrameError , FrameReader } ;
use station_contract :: { Decode , Encode , Records , payloads , types } ;
const _ : & str = NAME ;
const _ : usize = MAX_FRAME ;
const _ : usize = MAX_ENCODED_LEN ;
implements ! (Message < 'a > : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Message < 'a >) { match value { Message :: Report { 0 : v0 } => { let _ : (payloads :: report :: Value < 'a > ,) = (v0 ,) ; } Message :: Settings { 0 : v0 } => { let _ : (payloads :: settings :: Value < 'a > ,) = (v0 ,) ; } Message :: Samples { 0 : v0 } => { let _ : (Records < 'a , payloads :: samples :: Record > ,) = (v0 ,) ; } Message :: Log { 0 : v0 } => { let _ : (& 'a [u8] ,) = (v0 ,) ; } } } }
check ! { fn f < > (this : & Message < '_ >) -> u8 { < Message < '_ > > :: id (this) } }
check ! { fn f < > (this : & Message < '_ >) -> & 'static str { < Message < '_ > > :: name (this) } }
check ! { fn f (value : Header) -> types :: Header { value } }
implements ! (Frame < 'a > : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Frame < 'a >) { match value { Frame { header : v0 , message : v1 } => { let _ : (Header , Message < 'a > ,) = (v0 , v1 ,) ; } } } }
implements ! (Frame < 'a > : From < Message < 'a > >) ;
check ! { fn f < > (frame : & Frame < '_ >) -> Result < alloc :: vec :: Vec < u8 > , FrameError > { encode (frame) } }
check ! { fn f < > (frame : & Frame < '_ > , buffer : & mut alloc :: vec :: Vec < u8 >) -> Result < () , FrameError > { encode_into (frame , buffer) } }
check ! { fn f < 'a > (frame : & Frame < '_ > , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_to_slice (frame , buffer) } }
check ! { fn f < 'a > (content : & [u8] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_content (content , buffer) } }
check ! { fn f (value : Reader) -> FrameReader < Channel > { value } }
check ! { fn f (value : PortReader) -> station_contract :: channels :: PortReader < Channel > { value } }
check ! { fn f (value : Codec) -> station_contract :: channels :: FrameCodec < Channel > { value } }
implements ! (Channel : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Channel) { match value { Channel { } => { let _ : () = () ; } } } }
implements ! (Channel : station_contract :: channels :: Channel) ;
implements ! (Frame < '_ > : station_contract :: channels :: Frame) ;
}
