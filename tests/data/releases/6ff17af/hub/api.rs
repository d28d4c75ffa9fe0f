// Printed by the example `list_api`.
mod lib { use hub_contract::{ Arena , Map , View , Bounded , Class , PayloadInfo , Versioning , Payload , UnknownValue , Set , TextError , Decode , Encode , Error , ErrorKind , Limits , Records , heapless }; }
mod channels { use hub_contract::channels::{ Channel , Frame , FrameCodec , KeptFrame , FrameError , StreamError , write_to , PortReader , write_to_port , write_to_port_async , FrameReader }; }
mod constants { use hub_contract::constants::{ MAX_KEYS }; }
mod data { use hub_contract::data::{ Fault , from_ron , read_ron }; }
mod views { use hub_contract::views::{ Command , Pin , Status , Header , Level , Position , Settings }; }
mod types_command { use hub_contract::types::*;
use alloc :: boxed :: Box ;
use alloc :: string :: String ;
use hub_contract :: types :: { Level , Pin , Position } ;
use hub_contract :: { Decode , Encode , Error , pending } ;
implements ! (Command : Clone , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : Command) { match value { Command :: Off { } => { let _ : () = () ; } Command :: Move { 0 : v0 } => { let _ : (Box < Position > ,) = (v0 ,) ; } Command :: Say { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } Command :: Drive { pin : v0 , level : v1 } => { let _ : (Pin , Level ,) = (v0 , v1 ,) ; } Command :: Reply { 0 : v0 , 1 : v1 } => { let _ : (u8 , Result < () , String > ,) = (v0 , v1 ,) ; } Command :: Play { 0 : v0 } => { let _ : (pending :: Scene ,) = (v0 ,) ; } } } }
implements ! (Command : From < &'a str >) ;
implements ! (Command : From < String >) ;
implements ! (Command : Encode) ;
implements ! (Command : Decode) ;
}
mod types_header { use hub_contract::types::*;
use hub_contract :: { Decode , Encode , Error } ;
implements ! (Header : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Header) { match value { Header { kind : v0 , seq : v1 } => { let _ : (u8 , u16 ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < Header > :: MAX_ENCODED_LEN ;
check ! { fn f < > (kind : u8) -> Header { < Header > :: new (kind) } }
implements ! (Header : Encode) ;
implements ! (Header : Decode) ;
}
mod types_level { use hub_contract::types::*;
use hub_contract :: { Decode , Encode , Error , UnknownValue } ;
implements ! (Level : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Level) { match value { Level :: Low { } => { let _ : () = () ; } Level :: High { } => { let _ : () = () ; } } } }
const _ : usize = < Level > :: MAX_ENCODED_LEN ;
implements ! (Level : TryFrom < u8 >) ;
implements ! (Level : Encode) ;
implements ! (Level : Decode) ;
}
mod types_pin { use hub_contract::types::*;
use alloc :: string :: String ;
use core :: str :: FromStr ;
use hub_contract :: { Decode , Encode , Error , TextError } ;
implements ! (Pin : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Pin) { match value { Pin { port : v0 , number : v1 } => { let _ : (String , u8 ,) = (v0 , v1 ,) ; } } } }
check ! { fn f < > (text : & str) -> Result < Pin , TextError > { < Pin > :: parse (text) } }
implements ! (Pin : Encode) ;
implements ! (Pin : Decode) ;
implements ! (Pin : FromStr) ;
implements ! (Pin : serde :: Deserialize < 'a >) ;
}
mod types_point { use hub_contract::types::*;
use hub_contract :: { Decode , Encode , Error } ;
implements ! (Position : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Position) { match value { Position { x : v0 , y : v1 } => { let _ : (i8 , i8 ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < Position > :: MAX_ENCODED_LEN ;
implements ! (Position : Encode) ;
implements ! (Position : Decode) ;
}
mod types_settings { use hub_contract::types::*;
use core :: ops :: Range ;
use hub_contract :: { Decode , Encode , Error } ;
implements ! (Settings : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Settings) { match value { Settings { format : v0 , rate : v1 , gain : v2 } => { let _ : (u16 , u32 , f32 ,) = (v0 , v1 , v2 ,) ; } } } }
const _ : usize = < Settings > :: MAX_ENCODED_LEN ;
check ! { fn f < > (rate : u32 , gain : f32) -> Settings { < Settings > :: new (rate , gain) } }
implements ! (Settings : Default) ;
implements ! (Settings : Encode) ;
implements ! (Settings : Decode) ;
}
mod types_status { use hub_contract::types::*;
use alloc :: collections :: { BTreeMap , BTreeSet } ;
use alloc :: string :: String ;
use core :: num :: NonZero ;
use hub_contract :: types :: Position ;
use hub_contract :: { Decode , Encode , Error , constants } ;
implements ! (Status : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Status) { match value { Status { uptime : v0 , label : v1 , elapsed : v2 , keys : v3 , limit : v4 , counts : v5 , seen : v6 , digest : v7 } => { let _ : (u64 , std :: sync :: Arc < str > , core :: time :: Duration , heapless :: Vec < NonZero < u16 > , { constants :: MAX_KEYS } > , Option < Option < u8 > > , BTreeMap < String , u8 > , BTreeSet < Position > , [u8 ; 2] ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } } } }
check ! { fn f < > (uptime : u64 , label : std :: sync :: Arc < str > , elapsed : core :: time :: Duration) -> Status { < Status > :: new (uptime , label , elapsed) } }
implements ! (Status : Default) ;
implements ! (Status : Encode) ;
implements ! (Status : Decode) ;
}
mod views_command { use hub_contract::views::*;
use hub_contract :: views :: { Level , Pin , Position } ;
use hub_contract :: { Arena , Encode , Error , View , pending , types } ;
implements ! (Command < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Command < 'a >) { match value { Command :: Off { } => { let _ : () = () ; } Command :: Move { 0 : v0 } => { let _ : (& 'a Position ,) = (v0 ,) ; } Command :: Say { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } Command :: Drive { pin : v0 , level : v1 } => { let _ : (Pin < 'a > , Level ,) = (v0 , v1 ,) ; } Command :: Reply { 0 : v0 , 1 : v1 } => { let _ : (u8 , Result < () , & 'a str > ,) = (v0 , v1 ,) ; } Command :: Play { 0 : v0 } => { let _ : (pending :: views :: Scene < 'a > ,) = (v0 ,) ; } } } }
implements ! (Command < '_ > : Encode) ;
implements ! (Command < 'a > : View < 'a >) ;
}
mod views_pin { use hub_contract::views::*;
use hub_contract :: { Arena , Encode , Error , View , types } ;
implements ! (Pin < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Pin < 'a >) { match value { Pin { port : v0 , number : v1 } => { let _ : (& 'a str , u8 ,) = (v0 , v1 ,) ; } } } }
implements ! (Pin < '_ > : Encode) ;
implements ! (Pin < 'a > : View < 'a >) ;
}
mod views_status { use hub_contract::views::*;
use core :: num :: NonZero ;
use hub_contract :: views :: Position ;
use hub_contract :: { Arena , Bounded , Encode , Error , Map , Set , View , constants , types } ;
implements ! (Status < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Status < 'a >) { match value { Status { uptime : v0 , label : v1 , elapsed : v2 , keys : v3 , limit : v4 , counts : v5 , seen : v6 , digest : v7 } => { let _ : (u64 , & 'a str , u32 , Bounded < & 'a [NonZero < u16 >] , { constants :: MAX_KEYS } > , Option < Option < u8 > > , Map < 'a , & 'a str , u8 > , Set < 'a , Position > , [u8 ; 2] ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } } } }
implements ! (Status < '_ > : Encode) ;
implements ! (Status < 'a > : View < 'a >) ;
}
mod builders_command { use hub_contract::builders::command::*;
use hub_contract :: types :: { Command , Level , Pin } ;
check ! { fn f < > (pin : Pin) -> Drive { < Command > :: drive (pin) } }
implements ! (Drive : Clone , Debug) ;
check ! { fn f < 'a > (value : Drive) { match value { _ => { } } } }
check ! { fn f (it : Drive , value : Level) -> Drive { it . with_level (value) } }
check ! { fn f (it : Drive) -> Command { it . build () } }
}
mod payloads_blob { use hub_contract::payloads::blob::*;
const _ : & str = NAME ;
const _ : & [& str] = SITES ;
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_command { use hub_contract::payloads::command::*;
use alloc :: vec :: Vec ;
use hub_contract :: types :: Command ;
use hub_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> Command { value } }
check ! { fn f < 'a > (value : View < 'a >) -> hub_contract :: views :: Command < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_nothing { use hub_contract::payloads::nothing::*;
use alloc :: vec :: Vec ;
use hub_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
const _ : usize = MAX_ENCODED_LEN ;
check ! { fn f (value : Value) -> () { value } }
check ! { fn f < 'a > (value : View < 'a >) -> () { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_samples { use hub_contract::payloads::samples::*;
use alloc :: vec :: Vec ;
use hub_contract :: { Error , Records } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : usize = RECORD_SIZE ;
implements ! (Record : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Record) { match value { Record { at : v0 , level : v1 } => { let _ : (u32 , i16 ,) = (v0 , v1 ,) ; } } } }
check ! { fn f < > (records : & [Record]) -> Vec < u8 > { encode (records) } }
check ! { fn f < > (records : & [Record] , buffer : & mut Vec < u8 >) { encode_into (records , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Records < '_ , Record > , Error > { decode (bytes) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_settings { use hub_contract::payloads::settings::*;
use alloc :: vec :: Vec ;
use hub_contract :: types :: Settings ;
use hub_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
const _ : u16 = OLDEST_FORMAT_VERSION ;
const _ : u16 = FORMAT_VERSION ;
const _ : usize = MAX_ENCODED_LEN ;
check ! { fn f (value : Value) -> Settings { value } }
check ! { fn f < 'a > (value : View < 'a >) -> hub_contract :: views :: Settings { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < (Value , u16) , Error > { decode_versioned (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < (Value , u16) , Error > { decode_versioned_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < u16 , Error > { peek_version (bytes) } }
check ! { fn f < > (value : & Value , version : u16) -> Result < Vec < u8 > , Error > { encode_at (value , version) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_status { use hub_contract::payloads::status::*;
use alloc :: vec :: Vec ;
use hub_contract :: types :: Status ;
use hub_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> Status { value } }
check ! { fn f < 'a > (value : View < 'a >) -> hub_contract :: views :: Status < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a hub_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod channels_radio { use hub_contract::channels::radio::*;
use alloc :: vec :: Vec ;
use hub_contract :: channels :: FrameError ;
use hub_contract :: { Encode , Limits , payloads } ;
const _ : & str = NAME ;
const _ : usize = MAX_FRAME ;
const _ : usize = MAX_ENCODED_LEN ;
implements ! (Message : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Message) { match value { Message :: Settings { 0 : v0 } => { let _ : (payloads :: settings :: Value ,) = (v0 ,) ; } } } }
check ! { fn f < > (this : & Message) -> & 'static str { < Message > :: name (this) } }
check ! { fn f (value : Frame) -> Message { value } }
check ! { fn f < > (frame : & Frame) -> Result < Vec < u8 > , FrameError > { encode (frame) } }
check ! { fn f < > (frame : & Frame , buffer : & mut Vec < u8 >) -> Result < () , FrameError > { encode_into (frame , buffer) } }
check ! { fn f < 'a > (frame : & Frame , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_to_slice (frame , buffer) } }
check ! { fn f < 'a > (content : & [u8] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_content (content , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Frame , FrameError > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Frame , FrameError > { decode_with (bytes , limits) } }
implements ! (Channel : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Channel) { match value { Channel { } => { let _ : () = () ; } } } }
implements ! (Channel : hub_contract :: channels :: Channel) ;
implements ! (Frame : hub_contract :: channels :: Frame) ;
}
mod channels_tcp { use hub_contract::channels::tcp::*;
use alloc :: vec :: Vec ;
use hub_contract :: channels :: { FrameError , FrameReader } ;
use hub_contract :: { Encode , Limits , payloads } ;
const _ : & str = NAME ;
const _ : usize = MAX_FRAME ;
const _ : usize = MAX_ENCODED_LEN ;
implements ! (Message : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Message) { match value { Message :: Status { 0 : v0 } => { let _ : (payloads :: status :: Value ,) = (v0 ,) ; } } } }
check ! { fn f < > (this : & Message) -> & 'static str { < Message > :: name (this) } }
check ! { fn f (value : Frame) -> Message { value } }
check ! { fn f < > (frame : & Frame) -> Result < Vec < u8 > , FrameError > { encode (frame) } }
check ! { fn f < > (frame : & Frame , buffer : & mut Vec < u8 >) -> Result < () , FrameError > { encode_into (frame , buffer) } }
check ! { fn f < 'a > (frame : & Frame , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_to_slice (frame , buffer) } }
check ! { fn f < 'a > (content : & [u8] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_content (content , buffer) } }
check ! { fn f (value : Reader) -> FrameReader < Channel > { value } }
check ! { fn f (value : PortReader) -> hub_contract :: channels :: PortReader < Channel > { value } }
check ! { fn f (value : Codec) -> hub_contract :: channels :: FrameCodec < Channel > { value } }
implements ! (Channel : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Channel) { match value { Channel { } => { let _ : () = () ; } } } }
implements ! (Channel : hub_contract :: channels :: Channel) ;
implements ! (Frame : hub_contract :: channels :: Frame) ;
}
mod channels_uart { use hub_contract::channels::uart::*;
use alloc :: vec :: Vec ;
use hub_contract :: channels :: { FrameError , FrameReader } ;
use hub_contract :: { Decode , Encode , Limits , payloads , types } ;
const _ : & str = NAME ;
const _ : usize = MAX_FRAME ;
const _ : usize = MAX_ENCODED_LEN ;
implements ! (Message : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Message) { match value { Message :: Ping { } => { let _ : () = () ; } Message :: Command { 0 : v0 } => { let _ : (payloads :: command :: Value ,) = (v0 ,) ; } Message :: Settings { 0 : v0 } => { let _ : (payloads :: settings :: Value ,) = (v0 ,) ; } Message :: Samples { 0 : v0 } => { let _ : (Vec < payloads :: samples :: Record > ,) = (v0 ,) ; } Message :: Blob { 0 : v0 } => { let _ : (Vec < u8 > ,) = (v0 ,) ; } } } }
check ! { fn f < > (this : & Message) -> u8 { < Message > :: id (this) } }
check ! { fn f < > (this : & Message) -> & 'static str { < Message > :: name (this) } }
check ! { fn f (value : Header) -> types :: Header { value } }
implements ! (Frame : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Frame) { match value { Frame { header : v0 , message : v1 } => { let _ : (Header , Message ,) = (v0 , v1 ,) ; } } } }
implements ! (Frame : From < Message >) ;
check ! { fn f < > (frame : & Frame) -> Result < Vec < u8 > , FrameError > { encode (frame) } }
check ! { fn f < > (frame : & Frame , buffer : & mut Vec < u8 >) -> Result < () , FrameError > { encode_into (frame , buffer) } }
check ! { fn f < 'a > (frame : & Frame , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_to_slice (frame , buffer) } }
check ! { fn f < 'a > (content : & [u8] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , FrameError > { encode_content (content , buffer) } }
check ! { fn f (value : Reader) -> FrameReader < Channel > { value } }
check ! { fn f (value : PortReader) -> hub_contract :: channels :: PortReader < Channel > { value } }
check ! { fn f (value : Codec) -> hub_contract :: channels :: FrameCodec < Channel > { value } }
implements ! (Channel : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Channel) { match value { Channel { } => { let _ : () = () ; } } } }
implements ! (Channel : hub_contract :: channels :: Channel) ;
implements ! (Frame : hub_contract :: channels :: Frame) ;
}
