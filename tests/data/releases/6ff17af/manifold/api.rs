// Printed by the example `list_api`.
mod lib { use manifold_contract::{ Arena , Map , View , Class , PayloadInfo , Versioning , Payload , TextError , Decode , Encode , Error , ErrorKind , Limits , Records }; }
mod data { use manifold_contract::data::{ Fault , from_ron , read_ron }; }
mod views { use manifold_contract::views::{ ActionDeclWire , ActionDef , BackBehaviourWire , BindingPath , BindingValue , BlockDefWire , CommandLeafWire , CommandNodeWire , ComponentDeclWire , ComponentOverride , ConflictReport , ContextDeclWire , DefaultBindingDeclWire , DropdownOption , EntityArchetypeWire , FieldRef , FieldSchemaWire , FontSpec , HookTarget , HostResourceDeclWire , InputHandler , InputRoleBindingWire , IoSignature , LayoutTransform , LocArg , LocalizedText , ModDeclarations , Node , NodeId , OverrideProperty , PluginCommand , PluginManifestWire , PluginUiRegistration , Pred , ReadValue , RecordSchemaWire , ReskinScope , ReskinTransform , ResourceSyncSpecWire , ShapeKind , Stroke , SystemDeclWire , TerrainRecipeWire , TextArg , TextValue , TokenValue , TxnReject , TxnResult , TxnStatus , UiEvent , UiField , UiFieldSchema , UiRegistration , UiStateMap , ValueSource , A11yDeclWire , AccumulationWire , ActionScopeWire , Align , Anchor2D , BandWire , BindingValueKind , BlockBox , BlockPos , ClickButton , CommandKindWire , ConflictKind , ContextKindWire , CursorModeWire , DefaultHostWire , Direction , DropdownAppend , Ellipsis , EngineRequests , EventDeclWire , FieldId , FieldKindWire , FontWeight , HookPolicy , ImageFit , InputCommandKindWire , InputRoleWire , IoType , ItemStackView , KeyId , LayoutOp , Mirror , ModifierSet , NamespaceId , OverflowWrap , PermissionLevelWire , PointerScopeWire , Position , ProgressKind , ReplicationModeWire , ReplicationWire , SamplingWire , Schedule , Side , SinkWire , SlotWire , StartContext , StartSide , TextDir , TextOptions , TxnProgress , TxnSummary , UiKey , ValueKindWire , Vec2 }; }
mod types_a11y_decl_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (A11yDeclWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : A11yDeclWire) { match value { A11yDeclWire { toggle : v0 , repeat_to_hold : v1 } => { let _ : (bool , Option < (u16 , u16) > ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < A11yDeclWire > :: MAX_ENCODED_LEN ;
check ! { fn f < > (toggle : bool) -> A11yDeclWire { < A11yDeclWire > :: new (toggle) } }
implements ! (A11yDeclWire : Encode) ;
implements ! (A11yDeclWire : Decode) ;
}
mod types_accumulation_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (AccumulationWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : AccumulationWire) { match value { AccumulationWire :: Any { } => { let _ : () = () ; } AccumulationWire :: MaxAbs { } => { let _ : () = () ; } AccumulationWire :: Sum { } => { let _ : () = () ; } } } }
const _ : usize = < AccumulationWire > :: MAX_ENCODED_LEN ;
implements ! (AccumulationWire : Encode) ;
implements ! (AccumulationWire : Decode) ;
}
mod types_action_decl_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { A11yDeclWire , AccumulationWire , ActionScopeWire , DefaultBindingDeclWire , InputCommandKindWire , SamplingWire , ValueKindWire , } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ActionDeclWire : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ActionDeclWire) { match value { ActionDeclWire { key : v0 , kind : v1 , scope : v2 , contexts : v3 , defaults : v4 , category : v5 , order : v6 , sampling : v7 , accumulation : v8 , consume : v9 , a11y : v10 , remappable : v11 , shares_with : v12 , command : v13 , processors_ron : v14 } => { let _ : (String , ValueKindWire , ActionScopeWire , Vec < String > , Vec < DefaultBindingDeclWire > , Option < String > , i16 , SamplingWire , Option < AccumulationWire > , bool , A11yDeclWire , bool , Vec < String > , Option < InputCommandKindWire > , Vec < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 , v13 , v14 ,) ; } } } }
check ! { fn f < > (key : impl Into < String > , kind : ValueKindWire , scope : ActionScopeWire , contexts : Vec < String > , defaults : Vec < DefaultBindingDeclWire > , order : i16 , sampling : SamplingWire , consume : bool , a11y : A11yDeclWire , remappable : bool , shares_with : Vec < String > , processors_ron : Vec < String >) -> ActionDeclWire { < ActionDeclWire > :: new (key , kind , scope , contexts , defaults , order , sampling , consume , a11y , remappable , shares_with , processors_ron) } }
implements ! (ActionDeclWire : Default) ;
implements ! (ActionDeclWire : Encode) ;
implements ! (ActionDeclWire : Decode) ;
}
mod types_action_def { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: { Decode , Encode , Error , pending } ;
implements ! (ActionDef : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ActionDef) { match value { ActionDef :: Postcard { 0 : v0 } => { let _ : (Vec < u8 > ,) = (v0 ,) ; } ActionDef :: Typed { 0 : v0 , 1 : v1 } => { let _ : (String , pending :: UiValue ,) = (v0 , v1 ,) ; } ActionDef :: Ron { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } } } }
implements ! (ActionDef : Encode) ;
implements ! (ActionDef : Decode) ;
}
mod types_action_scope_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ActionScopeWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ActionScopeWire) { match value { ActionScopeWire :: Simulation { } => { let _ : () = () ; } ActionScopeWire :: Local { } => { let _ : () = () ; } } } }
const _ : usize = < ActionScopeWire > :: MAX_ENCODED_LEN ;
implements ! (ActionScopeWire : Encode) ;
implements ! (ActionScopeWire : Decode) ;
}
mod types_align { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Align : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Align) { match value { Align :: Auto { } => { let _ : () = () ; } Align :: Start { } => { let _ : () = () ; } Align :: Center { } => { let _ : () = () ; } Align :: End { } => { let _ : () = () ; } Align :: Stretch { } => { let _ : () = () ; } } } }
const _ : usize = < Align > :: MAX_ENCODED_LEN ;
implements ! (Align : Encode) ;
implements ! (Align : Decode) ;
}
mod types_anchor2_d { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Anchor2D : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Anchor2D) { match value { Anchor2D :: TopLeft { } => { let _ : () = () ; } Anchor2D :: TopCenter { } => { let _ : () = () ; } Anchor2D :: TopRight { } => { let _ : () = () ; } Anchor2D :: CenterLeft { } => { let _ : () = () ; } Anchor2D :: Center { } => { let _ : () = () ; } Anchor2D :: CenterRight { } => { let _ : () = () ; } Anchor2D :: BottomLeft { } => { let _ : () = () ; } Anchor2D :: BottomCenter { } => { let _ : () = () ; } Anchor2D :: BottomRight { } => { let _ : () = () ; } Anchor2D :: TopStart { } => { let _ : () = () ; } Anchor2D :: TopEnd { } => { let _ : () = () ; } Anchor2D :: CenterStart { } => { let _ : () = () ; } Anchor2D :: CenterEnd { } => { let _ : () = () ; } Anchor2D :: BottomStart { } => { let _ : () = () ; } Anchor2D :: BottomEnd { } => { let _ : () = () ; } } } }
const _ : usize = < Anchor2D > :: MAX_ENCODED_LEN ;
implements ! (Anchor2D : Encode) ;
implements ! (Anchor2D : Decode) ;
}
mod types_back_behaviour_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (BackBehaviourWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BackBehaviourWire) { match value { BackBehaviourWire :: PassThrough { } => { let _ : () = () ; } BackBehaviourWire :: Pop { } => { let _ : () = () ; } BackBehaviourWire :: Action { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } } } }
implements ! (BackBehaviourWire : From < &'a str >) ;
implements ! (BackBehaviourWire : From < String >) ;
implements ! (BackBehaviourWire : Encode) ;
implements ! (BackBehaviourWire : Decode) ;
}
mod types_band_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (BandWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BandWire) { match value { BandWire :: Base { } => { let _ : () = () ; } BandWire :: Game { } => { let _ : () = () ; } BandWire :: Tool { } => { let _ : () = () ; } BandWire :: EngineUi { } => { let _ : () = () ; } BandWire :: EngineSystem { } => { let _ : () = () ; } } } }
const _ : usize = < BandWire > :: MAX_ENCODED_LEN ;
implements ! (BandWire : Encode) ;
implements ! (BandWire : Decode) ;
}
mod types_binding_path { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use core :: str :: FromStr ;
use manifold_contract :: types :: FieldRef ;
use manifold_contract :: { Decode , Encode , Error , TextError } ;
implements ! (BindingPath : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BindingPath) { match value { BindingPath { component : v0 , field_chain : v1 } => { let _ : (String , Vec < FieldRef > ,) = (v0 , v1 ,) ; } } } }
check ! { fn f < > (text : & str) -> Result < BindingPath , TextError > { < BindingPath > :: parse (text) } }
implements ! (BindingPath : Encode) ;
implements ! (BindingPath : Decode) ;
implements ! (BindingPath : FromStr) ;
implements ! (BindingPath : serde :: Deserialize < 'a >) ;
}
mod types_binding_value { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (BindingValue : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : BindingValue) { match value { BindingValue :: U16 { 0 : v0 } => { let _ : (u16 ,) = (v0 ,) ; } BindingValue :: U32 { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } BindingValue :: F32 { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } BindingValue :: Bool { 0 : v0 } => { let _ : (bool ,) = (v0 ,) ; } BindingValue :: Str { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } BindingValue :: SlotContentsBytes { 0 : v0 } => { let _ : (Vec < u8 > ,) = (v0 ,) ; } BindingValue :: List { 0 : v0 } => { let _ : (Vec < BindingValue > ,) = (v0 ,) ; } BindingValue :: Record { 0 : v0 } => { let _ : (Vec < (String , BindingValue) > ,) = (v0 ,) ; } } } }
implements ! (BindingValue : From < &'a str >) ;
implements ! (BindingValue : From < String >) ;
implements ! (BindingValue : Encode) ;
implements ! (BindingValue : Decode) ;
}
mod types_binding_value_kind { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (BindingValueKind : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BindingValueKind) { match value { BindingValueKind :: U16 { } => { let _ : () = () ; } BindingValueKind :: U32 { } => { let _ : () = () ; } BindingValueKind :: F32 { } => { let _ : () = () ; } BindingValueKind :: Bool { } => { let _ : () = () ; } BindingValueKind :: String { } => { let _ : () = () ; } BindingValueKind :: SlotContentsBytes { } => { let _ : () = () ; } BindingValueKind :: List { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } BindingValueKind :: Record { } => { let _ : () = () ; } } } }
const _ : usize = < BindingValueKind > :: MAX_ENCODED_LEN ;
implements ! (BindingValueKind : Encode) ;
implements ! (BindingValueKind : Decode) ;
}
mod types_block_box { use manifold_contract::types::*;
use manifold_contract :: types :: BlockPos ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (BlockBox : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BlockBox) { match value { BlockBox { min : v0 , max : v1 } => { let _ : (BlockPos , BlockPos ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < BlockBox > :: MAX_ENCODED_LEN ;
implements ! (BlockBox : Encode) ;
implements ! (BlockBox : Decode) ;
}
mod types_block_def_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (BlockDefWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BlockDefWire) { match value { BlockDefWire { ron : v0 } => { let _ : (String ,) = (v0 ,) ; } } } }
implements ! (BlockDefWire : Encode) ;
implements ! (BlockDefWire : Decode) ;
}
mod types_block_pos { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (BlockPos : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BlockPos) { match value { BlockPos { x : v0 , y : v1 , z : v2 } => { let _ : (i32 , i32 , i32 ,) = (v0 , v1 , v2 ,) ; } } } }
const _ : usize = < BlockPos > :: MAX_ENCODED_LEN ;
implements ! (BlockPos : Encode) ;
implements ! (BlockPos : Decode) ;
}
mod types_click_button { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ClickButton : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ClickButton) { match value { ClickButton :: Left { } => { let _ : () = () ; } ClickButton :: Right { } => { let _ : () = () ; } } } }
const _ : usize = < ClickButton > :: MAX_ENCODED_LEN ;
implements ! (ClickButton : Encode) ;
implements ! (ClickButton : Decode) ;
}
mod types_command_kind_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (CommandKindWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : CommandKindWire) { match value { CommandKindWire :: Leaf { } => { let _ : () = () ; } CommandKindWire :: Branch { has_root_exec : v0 } => { let _ : (bool ,) = (v0 ,) ; } } } }
const _ : usize = < CommandKindWire > :: MAX_ENCODED_LEN ;
implements ! (CommandKindWire : Encode) ;
implements ! (CommandKindWire : Decode) ;
}
mod types_command_leaf_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (CommandLeafWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : CommandLeafWire) { match value { CommandLeafWire { path : v0 , help : v1 , system_id : v2 } => { let _ : (Vec < String > , String , u32 ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (CommandLeafWire : Encode) ;
implements ! (CommandLeafWire : Decode) ;
}
mod types_command_node_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { CommandKindWire , PermissionLevelWire } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (CommandNodeWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : CommandNodeWire) { match value { CommandNodeWire { path : v0 , kind : v1 , perm : v2 , help : v3 , usage : v4 } => { let _ : (Vec < String > , CommandKindWire , PermissionLevelWire , String , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 ,) ; } } } }
check ! { fn f < > (path : Vec < String > , kind : CommandKindWire , perm : PermissionLevelWire , help : impl Into < String >) -> CommandNodeWire { < CommandNodeWire > :: new (path , kind , perm , help) } }
implements ! (CommandNodeWire : Encode) ;
implements ! (CommandNodeWire : Decode) ;
}
mod types_component_decl_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { FieldSchemaWire , ReplicationWire } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ComponentDeclWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ComponentDeclWire) { match value { ComponentDeclWire { local_id : v0 , schema : v1 , replication : v2 } => { let _ : (String , Vec < FieldSchemaWire > , ReplicationWire ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (ComponentDeclWire : Encode) ;
implements ! (ComponentDeclWire : Decode) ;
}
mod types_component_override { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: OverrideProperty ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ComponentOverride : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ComponentOverride) { match value { ComponentOverride { target : v0 , property : v1 } => { let _ : (String , OverrideProperty ,) = (v0 , v1 ,) ; } } } }
implements ! (ComponentOverride : Encode) ;
implements ! (ComponentOverride : Decode) ;
}
mod types_conflict_kind { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ConflictKind : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ConflictKind) { match value { ConflictKind :: Changed { } => { let _ : () = () ; } ConflictKind :: Unmappable { } => { let _ : () = () ; } } } }
const _ : usize = < ConflictKind > :: MAX_ENCODED_LEN ;
implements ! (ConflictKind : Encode) ;
implements ! (ConflictKind : Decode) ;
}
mod types_conflict_report { use manifold_contract::types::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { BlockPos , ConflictKind } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ConflictReport : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ConflictReport) { match value { ConflictReport { kind : v0 , cells : v1 , sample : v2 } => { let _ : (ConflictKind , u64 , Vec < BlockPos > ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (ConflictReport : Encode) ;
implements ! (ConflictReport : Decode) ;
}
mod types_context_decl_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { BackBehaviourWire , BandWire , ContextKindWire , CursorModeWire , PointerScopeWire , SinkWire , } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ContextDeclWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ContextDeclWire) { match value { ContextDeclWire { id : v0 , kind : v1 , band : v2 , priority : v3 , sink : v4 , sink_pointer : v5 , cursor : v6 , exclusive : v7 , active_while : v8 , never_with : v9 , blocks : v10 , back : v11 } => { let _ : (String , ContextKindWire , BandWire , u16 , SinkWire , PointerScopeWire , CursorModeWire , bool , Option < String > , Vec < String > , Vec < String > , BackBehaviourWire ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 ,) ; } } } }
check ! { fn f < > (id : impl Into < String > , kind : ContextKindWire , band : BandWire , priority : u16 , sink : SinkWire , sink_pointer : PointerScopeWire , cursor : CursorModeWire , exclusive : bool , never_with : Vec < String > , blocks : Vec < String > , back : BackBehaviourWire) -> ContextDeclWire { < ContextDeclWire > :: new (id , kind , band , priority , sink , sink_pointer , cursor , exclusive , never_with , blocks , back) } }
implements ! (ContextDeclWire : Encode) ;
implements ! (ContextDeclWire : Decode) ;
}
mod types_context_kind_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ContextKindWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ContextKindWire) { match value { ContextKindWire :: Base { } => { let _ : () = () ; } ContextKindWire :: Layer { } => { let _ : () = () ; } } } }
const _ : usize = < ContextKindWire > :: MAX_ENCODED_LEN ;
implements ! (ContextKindWire : Encode) ;
implements ! (ContextKindWire : Decode) ;
}
mod types_cursor_mode_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (CursorModeWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : CursorModeWire) { match value { CursorModeWire :: Grabbed { } => { let _ : () = () ; } CursorModeWire :: Free { } => { let _ : () = () ; } CursorModeWire :: Inherit { } => { let _ : () = () ; } } } }
const _ : usize = < CursorModeWire > :: MAX_ENCODED_LEN ;
implements ! (CursorModeWire : Encode) ;
implements ! (CursorModeWire : Decode) ;
}
mod types_default_binding_decl_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: { DefaultHostWire , SlotWire } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (DefaultBindingDeclWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : DefaultBindingDeclWire) { match value { DefaultBindingDeclWire { slot : v0 , binding_ron : v1 , host : v2 } => { let _ : (SlotWire , String , DefaultHostWire ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (DefaultBindingDeclWire : Encode) ;
implements ! (DefaultBindingDeclWire : Decode) ;
}
mod types_default_host_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (DefaultHostWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : DefaultHostWire) { match value { DefaultHostWire :: Any { } => { let _ : () = () ; } DefaultHostWire :: Native { } => { let _ : () = () ; } DefaultHostWire :: Browser { } => { let _ : () = () ; } } } }
const _ : usize = < DefaultHostWire > :: MAX_ENCODED_LEN ;
implements ! (DefaultHostWire : Encode) ;
implements ! (DefaultHostWire : Decode) ;
}
mod types_direction { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Direction : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Direction) { match value { Direction :: Horizontal { } => { let _ : () = () ; } Direction :: Vertical { } => { let _ : () = () ; } } } }
const _ : usize = < Direction > :: MAX_ENCODED_LEN ;
implements ! (Direction : Encode) ;
implements ! (Direction : Decode) ;
}
mod types_dropdown_append { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (DropdownAppend : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : DropdownAppend) { match value { DropdownAppend :: None { } => { let _ : () = () ; } DropdownAppend :: Languages { } => { let _ : () = () ; } } } }
const _ : usize = < DropdownAppend > :: MAX_ENCODED_LEN ;
implements ! (DropdownAppend : Encode) ;
implements ! (DropdownAppend : Decode) ;
}
mod types_dropdown_option { use manifold_contract::types::*;
use manifold_contract :: types :: TextValue ;
use manifold_contract :: { Decode , Encode , Error , pending } ;
implements ! (DropdownOption : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : DropdownOption) { match value { DropdownOption { label : v0 , value : v1 } => { let _ : (TextValue , pending :: UiValue ,) = (v0 , v1 ,) ; } } } }
implements ! (DropdownOption : Encode) ;
implements ! (DropdownOption : Decode) ;
}
mod types_ellipsis { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Ellipsis : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Ellipsis) { match value { Ellipsis :: End { } => { let _ : () = () ; } Ellipsis :: Clip { } => { let _ : () = () ; } } } }
const _ : usize = < Ellipsis > :: MAX_ENCODED_LEN ;
implements ! (Ellipsis : Encode) ;
implements ! (Ellipsis : Decode) ;
}
mod types_engine_requests { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (EngineRequests : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : EngineRequests) { match value { EngineRequests { disable_sky : v0 } => { let _ : (bool ,) = (v0 ,) ; } } } }
const _ : usize = < EngineRequests > :: MAX_ENCODED_LEN ;
implements ! (EngineRequests : Encode) ;
implements ! (EngineRequests : Decode) ;
}
mod types_entity_archetype_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (EntityArchetypeWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : EntityArchetypeWire) { match value { EntityArchetypeWire { local_id : v0 , component_keys : v1 , novel_defaults : v2 } => { let _ : (String , Vec < String > , Vec < (String , Vec < u8 >) > ,) = (v0 , v1 , v2 ,) ; } } } }
check ! { fn f < > (local_id : impl Into < String > , component_keys : Vec < String >) -> EntityArchetypeWire { < EntityArchetypeWire > :: new (local_id , component_keys) } }
implements ! (EntityArchetypeWire : Encode) ;
implements ! (EntityArchetypeWire : Decode) ;
}
mod types_event_decl_wire { use manifold_contract::types::*;
use manifold_contract :: types :: Side ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (EventDeclWire : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : EventDeclWire) { match value { EventDeclWire { type_id : v0 , side : v1 , capacity : v2 } => { let _ : (u64 , Side , u32 ,) = (v0 , v1 , v2 ,) ; } } } }
const _ : usize = < EventDeclWire > :: MAX_ENCODED_LEN ;
implements ! (EventDeclWire : Default) ;
implements ! (EventDeclWire : Encode) ;
implements ! (EventDeclWire : Decode) ;
}
mod types_field_id { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (FieldId : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : FieldId) { match value { FieldId { 0 : v0 } => { let _ : (u16 ,) = (v0 ,) ; } } } }
const _ : usize = < FieldId > :: MAX_ENCODED_LEN ;
implements ! (FieldId : Encode) ;
implements ! (FieldId : Decode) ;
}
mod types_field_kind_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (FieldKindWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : FieldKindWire) { match value { FieldKindWire :: U8 { } => { let _ : () = () ; } FieldKindWire :: U16 { } => { let _ : () = () ; } FieldKindWire :: U32 { } => { let _ : () = () ; } FieldKindWire :: U64 { } => { let _ : () = () ; } FieldKindWire :: I8 { } => { let _ : () = () ; } FieldKindWire :: I16 { } => { let _ : () = () ; } FieldKindWire :: I32 { } => { let _ : () = () ; } FieldKindWire :: I64 { } => { let _ : () = () ; } FieldKindWire :: F32 { } => { let _ : () = () ; } FieldKindWire :: F64 { } => { let _ : () = () ; } FieldKindWire :: Bool { } => { let _ : () = () ; } FieldKindWire :: String { } => { let _ : () = () ; } } } }
const _ : usize = < FieldKindWire > :: MAX_ENCODED_LEN ;
implements ! (FieldKindWire : Encode) ;
implements ! (FieldKindWire : Decode) ;
}
mod types_field_ref { use manifold_contract::types::*;
use alloc :: string :: String ;
use core :: str :: FromStr ;
use manifold_contract :: { Decode , Encode , Error , TextError } ;
implements ! (FieldRef : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : FieldRef) { match value { FieldRef :: Field { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } FieldRef :: Index { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } } } }
implements ! (FieldRef : From < &'a str >) ;
implements ! (FieldRef : From < String >) ;
implements ! (FieldRef : Encode) ;
implements ! (FieldRef : Decode) ;
implements ! (FieldRef : FromStr) ;
}
mod types_field_schema_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: FieldKindWire ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (FieldSchemaWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : FieldSchemaWire) { match value { FieldSchemaWire { name : v0 , kind : v1 } => { let _ : (String , FieldKindWire ,) = (v0 , v1 ,) ; } } } }
implements ! (FieldSchemaWire : Encode) ;
implements ! (FieldSchemaWire : Decode) ;
}
mod types_font_spec { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: FontWeight ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (FontSpec : Clone , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : FontSpec) { match value { FontSpec { family : v0 , size_px : v1 , weight : v2 } => { let _ : (String , f32 , FontWeight ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (FontSpec : Encode) ;
implements ! (FontSpec : Decode) ;
}
mod types_font_weight { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (FontWeight : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : FontWeight) { match value { FontWeight :: Light { } => { let _ : () = () ; } FontWeight :: Regular { } => { let _ : () = () ; } FontWeight :: Medium { } => { let _ : () = () ; } FontWeight :: SemiBold { } => { let _ : () = () ; } FontWeight :: Bold { } => { let _ : () = () ; } } } }
const _ : usize = < FontWeight > :: MAX_ENCODED_LEN ;
implements ! (FontWeight : Encode) ;
implements ! (FontWeight : Decode) ;
}
mod types_hook_policy { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (HookPolicy : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : HookPolicy) { match value { HookPolicy { locked : v0 , reskin : v1 , move_ : v2 , hide : v3 } => { let _ : (bool , bool , bool , bool ,) = (v0 , v1 , v2 , v3 ,) ; } } } }
const _ : usize = < HookPolicy > :: MAX_ENCODED_LEN ;
implements ! (HookPolicy : Default) ;
implements ! (HookPolicy : Encode) ;
implements ! (HookPolicy : Decode) ;
}
mod types_hook_target { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (HookTarget : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : HookTarget) { match value { HookTarget { layer : v0 , anchor : v1 } => { let _ : (String , Option < String > ,) = (v0 , v1 ,) ; } } } }
check ! { fn f < > (layer : impl Into < String >) -> HookTarget { < HookTarget > :: new (layer) } }
implements ! (HookTarget : Encode) ;
implements ! (HookTarget : Decode) ;
}
mod types_host_resource_decl_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: ReplicationWire ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (HostResourceDeclWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : HostResourceDeclWire) { match value { HostResourceDeclWire { local_id : v0 , replication : v1 , default_bytes : v2 } => { let _ : (String , ReplicationWire , Vec < u8 > ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (HostResourceDeclWire : Encode) ;
implements ! (HostResourceDeclWire : Decode) ;
}
mod types_image_fit { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ImageFit : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ImageFit) { match value { ImageFit :: Fit { } => { let _ : () = () ; } ImageFit :: Fill { } => { let _ : () = () ; } } } }
const _ : usize = < ImageFit > :: MAX_ENCODED_LEN ;
implements ! (ImageFit : Encode) ;
implements ! (ImageFit : Decode) ;
}
mod types_input_command_kind_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (InputCommandKindWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : InputCommandKindWire) { match value { InputCommandKindWire :: Target { } => { let _ : () = () ; } InputCommandKindWire :: Point { } => { let _ : () = () ; } InputCommandKindWire :: TargetPoint { } => { let _ : () = () ; } InputCommandKindWire :: Slot { } => { let _ : () = () ; } InputCommandKindWire :: Bytes { } => { let _ : () = () ; } } } }
const _ : usize = < InputCommandKindWire > :: MAX_ENCODED_LEN ;
implements ! (InputCommandKindWire : Encode) ;
implements ! (InputCommandKindWire : Decode) ;
}
mod types_input_handler { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (InputHandler : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : InputHandler) { match value { InputHandler :: Native { } => { let _ : () = () ; } InputHandler :: SetTag { tag : v0 , value : v1 } => { let _ : (String , bool ,) = (v0 , v1 ,) ; } InputHandler :: Effect { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } InputHandler :: Output { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } } } }
implements ! (InputHandler : Encode) ;
implements ! (InputHandler : Decode) ;
}
mod types_input_role_binding_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: InputRoleWire ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (InputRoleBindingWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : InputRoleBindingWire) { match value { InputRoleBindingWire { role : v0 , action_name : v1 } => { let _ : (InputRoleWire , String ,) = (v0 , v1 ,) ; } } } }
implements ! (InputRoleBindingWire : Encode) ;
implements ! (InputRoleBindingWire : Decode) ;
}
mod types_input_role_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (InputRoleWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : InputRoleWire) { match value { InputRoleWire :: Jump { } => { let _ : () = () ; } InputRoleWire :: ToggleFlight { } => { let _ : () = () ; } InputRoleWire :: Move { } => { let _ : () = () ; } InputRoleWire :: MoveVertical { } => { let _ : () = () ; } InputRoleWire :: Sneak { } => { let _ : () = () ; } InputRoleWire :: Sprint { } => { let _ : () = () ; } InputRoleWire :: DebugSpeed { } => { let _ : () = () ; } InputRoleWire :: Break { } => { let _ : () = () ; } InputRoleWire :: Place { } => { let _ : () = () ; } InputRoleWire :: Interact { } => { let _ : () = () ; } InputRoleWire :: PushToTalk { } => { let _ : () = () ; } InputRoleWire :: OpenInventory { } => { let _ : () = () ; } } } }
const _ : usize = < InputRoleWire > :: MAX_ENCODED_LEN ;
implements ! (InputRoleWire : Encode) ;
implements ! (InputRoleWire : Decode) ;
}
mod types_io_signature { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { InputHandler , IoType } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (IoSignature : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : IoSignature) { match value { IoSignature { id : v0 , component : v1 , outputs : v2 , inputs : v3 } => { let _ : (String , String , Vec < (String , IoType) > , Vec < (String , IoType , InputHandler) > ,) = (v0 , v1 , v2 , v3 ,) ; } } } }
check ! { fn f < > (id : impl Into < String > , component : impl Into < String >) -> IoSignature { < IoSignature > :: new (id , component) } }
implements ! (IoSignature : Encode) ;
implements ! (IoSignature : Decode) ;
}
mod types_io_type { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (IoType : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : IoType) { match value { IoType :: None { } => { let _ : () = () ; } IoType :: Bool { } => { let _ : () = () ; } IoType :: Int { } => { let _ : () = () ; } IoType :: Fixed { } => { let _ : () = () ; } IoType :: Entity { } => { let _ : () = () ; } IoType :: Tag { } => { let _ : () = () ; } IoType :: Text { } => { let _ : () = () ; } } } }
const _ : usize = < IoType > :: MAX_ENCODED_LEN ;
implements ! (IoType : Encode) ;
implements ! (IoType : Decode) ;
}
mod types_item_stack_view { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ItemStackView : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ItemStackView) { match value { ItemStackView { item_id : v0 , count : v1 } => { let _ : (u32 , u16 ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < ItemStackView > :: MAX_ENCODED_LEN ;
implements ! (ItemStackView : Encode) ;
implements ! (ItemStackView : Decode) ;
}
mod types_key_id { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (KeyId : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : KeyId) { match value { KeyId { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } } } }
const _ : usize = < KeyId > :: MAX_ENCODED_LEN ;
implements ! (KeyId : Encode) ;
implements ! (KeyId : Decode) ;
}
mod types_layout_op { use manifold_contract::types::*;
use manifold_contract :: types :: Anchor2D ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (LayoutOp : Clone , Copy , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : LayoutOp) { match value { LayoutOp :: Hide { } => { let _ : () = () ; } LayoutOp :: Move { anchor : v0 , offset : v1 } => { let _ : (Anchor2D , [f32 ; 2] ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < LayoutOp > :: MAX_ENCODED_LEN ;
implements ! (LayoutOp : Encode) ;
implements ! (LayoutOp : Decode) ;
}
mod types_layout_transform { use manifold_contract::types::*;
use manifold_contract :: types :: { HookTarget , LayoutOp } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (LayoutTransform : Clone , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : LayoutTransform) { match value { LayoutTransform { target : v0 , op : v1 } => { let _ : (HookTarget , LayoutOp ,) = (v0 , v1 ,) ; } } } }
implements ! (LayoutTransform : Encode) ;
implements ! (LayoutTransform : Decode) ;
}
mod types_loc_arg { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: LocalizedText ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (LocArg : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : LocArg) { match value { LocArg :: Str { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } LocArg :: Int { 0 : v0 } => { let _ : (i64 ,) = (v0 ,) ; } LocArg :: Float { 0 : v0 } => { let _ : (f64 ,) = (v0 ,) ; } LocArg :: Key { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } LocArg :: Text { 0 : v0 } => { let _ : (LocalizedText ,) = (v0 ,) ; } LocArg :: Item { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } LocArg :: Player { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } LocArg :: DurationMs { 0 : v0 } => { let _ : (u64 ,) = (v0 ,) ; } LocArg :: TimestampMs { 0 : v0 } => { let _ : (i64 ,) = (v0 ,) ; } LocArg :: Currency { minor : v0 , code : v1 } => { let _ : (i64 , String ,) = (v0 , v1 ,) ; } } } }
implements ! (LocArg : From < &'a str >) ;
implements ! (LocArg : From < String >) ;
implements ! (LocArg : Encode) ;
implements ! (LocArg : Decode) ;
}
mod types_localized_text { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: LocArg ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (LocalizedText : Clone , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : LocalizedText) { match value { LocalizedText { key : v0 , args : v1 } => { let _ : (String , Vec < (String , LocArg) > ,) = (v0 , v1 ,) ; } } } }
implements ! (LocalizedText : Encode) ;
implements ! (LocalizedText : Decode) ;
}
mod types_mirror { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Mirror : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Mirror) { match value { Mirror :: Auto { } => { let _ : () = () ; } Mirror :: Never { } => { let _ : () = () ; } } } }
const _ : usize = < Mirror > :: MAX_ENCODED_LEN ;
implements ! (Mirror : Encode) ;
implements ! (Mirror : Decode) ;
}
mod types_mod_declarations { use manifold_contract::types::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { CommandLeafWire , EngineRequests , PluginManifestWire , ResourceSyncSpecWire , } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ModDeclarations : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ModDeclarations) { match value { ModDeclarations { format_version : v0 , start_context_version : v1 , shared : v2 , server : v3 , client : v4 , commands_server : v5 , commands_client : v6 , synced_resources : v7 , engine : v8 } => { let _ : (u16 , u16 , Vec < PluginManifestWire > , Vec < PluginManifestWire > , Vec < PluginManifestWire > , Vec < CommandLeafWire > , Vec < CommandLeafWire > , Vec < ResourceSyncSpecWire > , EngineRequests ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } } } }
check ! { fn f < > (start_context_version : u16 , shared : Vec < PluginManifestWire > , server : Vec < PluginManifestWire > , client : Vec < PluginManifestWire > , commands_server : Vec < CommandLeafWire > , commands_client : Vec < CommandLeafWire > , synced_resources : Vec < ResourceSyncSpecWire > , engine : EngineRequests) -> ModDeclarations { < ModDeclarations > :: new (start_context_version , shared , server , client , commands_server , commands_client , synced_resources , engine) } }
implements ! (ModDeclarations : Default) ;
implements ! (ModDeclarations : Encode) ;
implements ! (ModDeclarations : Decode) ;
}
mod types_modifier_set { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ModifierSet : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ModifierSet) { match value { ModifierSet { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } } } }
const _ : usize = < ModifierSet > :: MAX_ENCODED_LEN ;
implements ! (ModifierSet : Encode) ;
implements ! (ModifierSet : Decode) ;
}
mod types_namespace_id { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (NamespaceId : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : NamespaceId) { match value { NamespaceId { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } } } }
const _ : usize = < NamespaceId > :: MAX_ENCODED_LEN ;
implements ! (NamespaceId : Encode) ;
implements ! (NamespaceId : Decode) ;
}
mod types_node { use manifold_contract::types::*;
use alloc :: boxed :: Box ;
use alloc :: collections :: BTreeMap ;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { ActionDef , Align , BindingPath , ComponentOverride , Direction , DropdownAppend , DropdownOption , ImageFit , Mirror , Position , Pred , ProgressKind , ShapeKind , TextOptions , TextValue , TokenValue , UiKey , ValueSource , } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Node : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Node) { match value { Node :: Window { title : v0 , bui_key : v1 , closeable : v2 , draggable : v3 , root : v4 , resizable : v5 , width : v6 , height : v7 , min_width : v8 , min_height : v9 , position : v10 , style_class : v11 , theme_override : v12 , visible_when : v13 , text_options : v14 , id : v15 } => { let _ : (TextValue , UiKey , bool , bool , Box < Node > , bool , Option < f32 > , Option < f32 > , Option < f32 > , Option < f32 > , Option < Position > , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , TextOptions , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 , v13 , v14 , v15 ,) ; } Node :: Box { direction : v0 , spacing : v1 , align : v2 , children : v3 , align_self : v4 , style_class : v5 , theme_override : v6 , visible_when : v7 , mirror : v8 , id : v9 } => { let _ : (Direction , f32 , Align , Vec < Node > , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Mirror , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Label { text : v0 , align_self : v1 , style_class : v2 , theme_override : v3 , visible_when : v4 , text_options : v5 , id : v6 } => { let _ : (TextValue , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , TextOptions , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: ProgressBar { value : v0 , kind : v1 , direction : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (ValueSource , ProgressKind , Direction , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: Button { label : v0 , action : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , text_options : v6 , id : v7 } => { let _ : (TextValue , ActionDef , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , TextOptions , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: Slot { container : v0 , index : v1 , kind_type : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (BindingPath , u32 , String , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: HBox { children : v0 , spacing : v1 , align : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , mirror : v7 , id : v8 } => { let _ : (Vec < Node > , f32 , Align , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Mirror , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } Node :: VBox { children : v0 , spacing : v1 , align : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (Vec < Node > , f32 , Align , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: Grid { children : v0 , cols : v1 , row_spacing : v2 , col_spacing : v3 , align_self : v4 , style_class : v5 , theme_override : v6 , visible_when : v7 , mirror : v8 , id : v9 } => { let _ : (Vec < Node > , u16 , f32 , f32 , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Mirror , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Margin { top : v0 , right : v1 , bottom : v2 , left : v3 , child : v4 , align_self : v5 , style_class : v6 , theme_override : v7 , visible_when : v8 , start : v9 , end : v10 , mirror : v11 , id : v12 } => { let _ : (f32 , f32 , f32 , f32 , Box < Node > , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < f32 > , Option < f32 > , Mirror , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 ,) ; } Node :: Anchor { position : v0 , child : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (Position , Box < Node > , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: Shape { kind : v0 , align_self : v1 , style_class : v2 , theme_override : v3 , visible_when : v4 , id : v5 } => { let _ : (ShapeKind , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 ,) ; } Node :: Scroll { direction : v0 , child : v1 , clamp_to_content : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (Direction , Box < Node > , bool , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: TextEdit { binding : v0 , placeholder : v1 , max_chars : v2 , multiline : v3 , action : v4 , align_self : v5 , style_class : v6 , theme_override : v7 , visible_when : v8 , text_options : v9 , id : v10 } => { let _ : (BindingPath , Option < TextValue > , u16 , bool , ActionDef , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , TextOptions , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 ,) ; } Node :: Slider { binding : v0 , min : v1 , max : v2 , step : v3 , action : v4 , align_self : v5 , style_class : v6 , theme_override : v7 , visible_when : v8 , id : v9 } => { let _ : (BindingPath , f32 , f32 , f32 , ActionDef , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Checkbox { binding : v0 , label : v1 , action : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , text_options : v7 , id : v8 } => { let _ : (BindingPath , TextValue , ActionDef , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , TextOptions , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } Node :: Dropdown { selected : v0 , options : v1 , append : v2 , action : v3 , align_self : v4 , style_class : v5 , theme_override : v6 , visible_when : v7 , text_options : v8 , id : v9 } => { let _ : (BindingPath , Vec < DropdownOption > , DropdownAppend , ActionDef , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , TextOptions , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Image { icon : v0 , fit : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (TextValue , ImageFit , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: Tooltip { content : v0 , child : v1 , delay_ms : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (Box < Node > , Box < Node > , u16 , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: ForEach { binding : v0 , template : v1 , item_var : v2 , direction : v3 , spacing : v4 , node_id : v5 , align_self : v6 , style_class : v7 , theme_override : v8 , visible_when : v9 , mirror : v10 , id : v11 } => { let _ : (BindingPath , Box < Node > , String , Direction , f32 , Option < String > , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Mirror , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 ,) ; } Node :: Fragment { children : v0 , visible_when : v1 , id : v2 } => { let _ : (Vec < Node > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 ,) ; } Node :: Component { name : v0 , overrides : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (String , Vec < ComponentOverride > , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: ExtensionPoint { name : v0 , max_nodes : v1 , id : v2 } => { let _ : (String , u32 , Option < String > ,) = (v0 , v1 , v2 ,) ; } Node :: CarriedCursor { container : v0 , kind_type : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (BindingPath , String , Align , Option < String > , Option < BTreeMap < String , TokenValue > > , Option < Pred > , Option < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } } } }
check ! { fn f < > (this : & Node) -> Option < & str > { < Node > :: id (this) } }
check ! { fn f < > (this : & mut Node) -> & mut Option < String > { < Node > :: id_mut (this) } }
implements ! (Node : Encode) ;
implements ! (Node : Decode) ;
}
mod types_node_id { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (NodeId : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : NodeId) { match value { NodeId { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } } } }
implements ! (NodeId : From < &'a str >) ;
implements ! (NodeId : From < String >) ;
implements ! (NodeId : Encode) ;
implements ! (NodeId : Decode) ;
}
mod types_overflow_wrap { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (OverflowWrap : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : OverflowWrap) { match value { OverflowWrap :: Normal { } => { let _ : () = () ; } OverflowWrap :: BreakWord { } => { let _ : () = () ; } OverflowWrap :: Anywhere { } => { let _ : () = () ; } } } }
const _ : usize = < OverflowWrap > :: MAX_ENCODED_LEN ;
implements ! (OverflowWrap : Encode) ;
implements ! (OverflowWrap : Decode) ;
}
mod types_override_property { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: { Pred , TextValue , ValueSource } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (OverrideProperty : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : OverrideProperty) { match value { OverrideProperty :: Text { 0 : v0 } => { let _ : (TextValue ,) = (v0 ,) ; } OverrideProperty :: Value { 0 : v0 } => { let _ : (ValueSource ,) = (v0 ,) ; } OverrideProperty :: StyleClass { 0 : v0 } => { let _ : (Option < String > ,) = (v0 ,) ; } OverrideProperty :: VisibleWhen { 0 : v0 } => { let _ : (Option < Pred > ,) = (v0 ,) ; } } } }
implements ! (OverrideProperty : Encode) ;
implements ! (OverrideProperty : Decode) ;
}
mod types_permission_level_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (PermissionLevelWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PermissionLevelWire) { match value { PermissionLevelWire :: Player { } => { let _ : () = () ; } PermissionLevelWire :: Admin { } => { let _ : () = () ; } } } }
const _ : usize = < PermissionLevelWire > :: MAX_ENCODED_LEN ;
implements ! (PermissionLevelWire : Encode) ;
implements ! (PermissionLevelWire : Decode) ;
}
mod types_plugin_command { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (PluginCommand : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PluginCommand) { match value { PluginCommand :: SelectHotbarSlot { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } PluginCommand :: SendChat { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } PluginCommand :: OpenBlockUi { ui_id : v0 , target_block : v1 } => { let _ : (String , [i32 ; 3] ,) = (v0 , v1 ,) ; } PluginCommand :: EditBlock { pos : v0 , action : v1 } => { let _ : ([i32 ; 3] , u8 ,) = (v0 , v1 ,) ; } } } }
implements ! (PluginCommand : Encode) ;
implements ! (PluginCommand : Decode) ;
}
mod types_plugin_manifest_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { ActionDeclWire , BlockDefWire , CommandNodeWire , ComponentDeclWire , ContextDeclWire , EntityArchetypeWire , EventDeclWire , HostResourceDeclWire , InputRoleBindingWire , SystemDeclWire , TerrainRecipeWire , } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (PluginManifestWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PluginManifestWire) { match value { PluginManifestWire { terrain_recipes : v0 , plugin_id : v1 , events : v2 , systems : v3 , blocks : v4 , actions : v5 , entity_archetypes : v6 , components : v7 , commands : v8 , input_role_bindings : v9 , player_archetype : v10 , host_resources : v11 , contexts : v12 } => { let _ : (Vec < TerrainRecipeWire > , String , Vec < EventDeclWire > , Vec < SystemDeclWire > , Vec < BlockDefWire > , Vec < ActionDeclWire > , Vec < EntityArchetypeWire > , Vec < ComponentDeclWire > , Vec < CommandNodeWire > , Vec < InputRoleBindingWire > , Option < String > , Vec < HostResourceDeclWire > , Vec < ContextDeclWire > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 ,) ; } } } }
check ! { fn f < > (terrain_recipes : Vec < TerrainRecipeWire > , plugin_id : impl Into < String > , events : Vec < EventDeclWire > , systems : Vec < SystemDeclWire > , blocks : Vec < BlockDefWire > , actions : Vec < ActionDeclWire > , entity_archetypes : Vec < EntityArchetypeWire >) -> PluginManifestWire { < PluginManifestWire > :: new (terrain_recipes , plugin_id , events , systems , blocks , actions , entity_archetypes) } }
implements ! (PluginManifestWire : Encode) ;
implements ! (PluginManifestWire : Decode) ;
}
mod types_plugin_ui_registration { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: UiFieldSchema ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (PluginUiRegistration : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PluginUiRegistration) { match value { PluginUiRegistration { overlay_name : v0 , schema : v1 } => { let _ : (String , UiFieldSchema ,) = (v0 , v1 ,) ; } } } }
implements ! (PluginUiRegistration : Encode) ;
implements ! (PluginUiRegistration : Decode) ;
}
mod types_pointer_scope_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (PointerScopeWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PointerScopeWire) { match value { PointerScopeWire :: Everywhere { } => { let _ : () = () ; } PointerScopeWire :: WhenOverUi { } => { let _ : () = () ; } } } }
const _ : usize = < PointerScopeWire > :: MAX_ENCODED_LEN ;
implements ! (PointerScopeWire : Encode) ;
implements ! (PointerScopeWire : Decode) ;
}
mod types_position { use manifold_contract::types::*;
use manifold_contract :: types :: { Anchor2D , Mirror , Vec2 } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Position : Clone , Copy , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : Position) { match value { Position { anchor : v0 , offset : v1 , mirror : v2 } => { let _ : (Anchor2D , Vec2 , Mirror ,) = (v0 , v1 , v2 ,) ; } } } }
const _ : usize = < Position > :: MAX_ENCODED_LEN ;
check ! { fn f < > (anchor : Anchor2D , offset : Vec2) -> Position { < Position > :: new (anchor , offset) } }
implements ! (Position : Encode) ;
implements ! (Position : Decode) ;
}
mod types_pred { use manifold_contract::types::*;
use alloc :: boxed :: Box ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: BindingPath ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Pred : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Pred) { match value { Pred :: And { 0 : v0 } => { let _ : (Vec < Pred > ,) = (v0 ,) ; } Pred :: Or { 0 : v0 } => { let _ : (Vec < Pred > ,) = (v0 ,) ; } Pred :: Not { 0 : v0 } => { let _ : (Box < Pred > ,) = (v0 ,) ; } Pred :: Bind { 0 : v0 } => { let _ : (BindingPath ,) = (v0 ,) ; } Pred :: Literal { 0 : v0 } => { let _ : (bool ,) = (v0 ,) ; } } } }
implements ! (Pred : Encode) ;
implements ! (Pred : Decode) ;
}
mod types_progress_kind { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ProgressKind : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ProgressKind) { match value { ProgressKind :: U16Normalized { } => { let _ : () = () ; } ProgressKind :: F32Direct { } => { let _ : () = () ; } } } }
const _ : usize = < ProgressKind > :: MAX_ENCODED_LEN ;
implements ! (ProgressKind : Encode) ;
implements ! (ProgressKind : Decode) ;
}
mod types_read_value { use manifold_contract::types::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: ItemStackView ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ReadValue : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ReadValue) { match value { ReadValue :: Position { 0 : v0 } => { let _ : ([f32 ; 3] ,) = (v0 ,) ; } ReadValue :: BlockHit { pos : v0 , block_id : v1 , distance : v2 } => { let _ : ([i32 ; 3] , u32 , f32 ,) = (v0 , v1 , v2 ,) ; } ReadValue :: CameraMode { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } ReadValue :: TimeOfDay { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } ReadValue :: HotbarSelection { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } ReadValue :: Container { 0 : v0 } => { let _ : (Vec < Option < ItemStackView > > ,) = (v0 ,) ; } } } }
implements ! (ReadValue : Encode) ;
implements ! (ReadValue : Decode) ;
}
mod types_record_schema_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: UiField ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (RecordSchemaWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : RecordSchemaWire) { match value { RecordSchemaWire { name : v0 , fields : v1 } => { let _ : (String , Vec < UiField > ,) = (v0 , v1 ,) ; } } } }
implements ! (RecordSchemaWire : Encode) ;
implements ! (RecordSchemaWire : Decode) ;
}
mod types_replication_mode_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ReplicationModeWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ReplicationModeWire) { match value { ReplicationModeWire :: OnChange { } => { let _ : () = () ; } ReplicationModeWire :: EveryTick { } => { let _ : () = () ; } ReplicationModeWire :: Manual { } => { let _ : () = () ; } } } }
const _ : usize = < ReplicationModeWire > :: MAX_ENCODED_LEN ;
implements ! (ReplicationModeWire : Encode) ;
implements ! (ReplicationModeWire : Decode) ;
}
mod types_replication_wire { use manifold_contract::types::*;
use manifold_contract :: types :: ReplicationModeWire ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ReplicationWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ReplicationWire) { match value { ReplicationWire :: ServerOnly { } => { let _ : () = () ; } ReplicationWire :: ClientOnly { } => { let _ : () = () ; } ReplicationWire :: Replicated { mode : v0 } => { let _ : (ReplicationModeWire ,) = (v0 ,) ; } } } }
const _ : usize = < ReplicationWire > :: MAX_ENCODED_LEN ;
implements ! (ReplicationWire : Encode) ;
implements ! (ReplicationWire : Decode) ;
}
mod types_reskin_scope { use manifold_contract::types::*;
use manifold_contract :: types :: HookTarget ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ReskinScope : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ReskinScope) { match value { ReskinScope :: Layer { 0 : v0 } => { let _ : (HookTarget ,) = (v0 ,) ; } ReskinScope :: AllHudLayers { } => { let _ : () = () ; } } } }
implements ! (ReskinScope : Encode) ;
implements ! (ReskinScope : Decode) ;
}
mod types_reskin_transform { use manifold_contract::types::*;
use alloc :: collections :: BTreeMap ;
use alloc :: string :: String ;
use manifold_contract :: types :: { ReskinScope , TokenValue } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ReskinTransform : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ReskinTransform) { match value { ReskinTransform { scope : v0 , overrides : v1 } => { let _ : (ReskinScope , BTreeMap < String , TokenValue > ,) = (v0 , v1 ,) ; } } } }
implements ! (ReskinTransform : Encode) ;
implements ! (ReskinTransform : Decode) ;
}
mod types_resource_sync_spec_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ResourceSyncSpecWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ResourceSyncSpecWire) { match value { ResourceSyncSpecWire { type_name : v0 , spec_index : v1 , initial_snapshot_on_join : v2 } => { let _ : (String , u32 , bool ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (ResourceSyncSpecWire : Encode) ;
implements ! (ResourceSyncSpecWire : Decode) ;
}
mod types_sampling_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (SamplingWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : SamplingWire) { match value { SamplingWire :: State { } => { let _ : () = () ; } SamplingWire :: Delta { } => { let _ : () = () ; } } } }
const _ : usize = < SamplingWire > :: MAX_ENCODED_LEN ;
implements ! (SamplingWire : Encode) ;
implements ! (SamplingWire : Decode) ;
}
mod types_schedule { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Schedule : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Schedule) { match value { Schedule :: ServerStartup { } => { let _ : () = () ; } Schedule :: ServerTick { } => { let _ : () = () ; } Schedule :: ClientStartup { } => { let _ : () = () ; } Schedule :: ClientTick { } => { let _ : () = () ; } } } }
const _ : usize = < Schedule > :: MAX_ENCODED_LEN ;
implements ! (Schedule : Encode) ;
implements ! (Schedule : Decode) ;
}
mod types_shape_kind { use manifold_contract::types::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { Stroke , Vec2 } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ShapeKind : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ShapeKind) { match value { ShapeKind :: Lines { segments : v0 , stroke : v1 } => { let _ : (Vec < (Vec2 , Vec2) > , Stroke ,) = (v0 , v1 ,) ; } } } }
implements ! (ShapeKind : Encode) ;
implements ! (ShapeKind : Decode) ;
}
mod types_side { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Side : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Side) { match value { Side :: Server { } => { let _ : () = () ; } Side :: Client { } => { let _ : () = () ; } Side :: Both { } => { let _ : () = () ; } } } }
const _ : usize = < Side > :: MAX_ENCODED_LEN ;
implements ! (Side : Encode) ;
implements ! (Side : Decode) ;
}
mod types_sink_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (SinkWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : SinkWire) { match value { SinkWire { keyboard : v0 , pointer : v1 , gamepad : v2 } => { let _ : (bool , bool , bool ,) = (v0 , v1 , v2 ,) ; } } } }
const _ : usize = < SinkWire > :: MAX_ENCODED_LEN ;
implements ! (SinkWire : Encode) ;
implements ! (SinkWire : Decode) ;
}
mod types_slot_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (SlotWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : SlotWire) { match value { SlotWire :: KBM0 { } => { let _ : () = () ; } SlotWire :: KBM1 { } => { let _ : () = () ; } SlotWire :: PAD0 { } => { let _ : () = () ; } SlotWire :: PAD1 { } => { let _ : () = () ; } SlotWire :: TOUCH0 { } => { let _ : () = () ; } } } }
const _ : usize = < SlotWire > :: MAX_ENCODED_LEN ;
implements ! (SlotWire : Encode) ;
implements ! (SlotWire : Decode) ;
}
mod types_start_context { use manifold_contract::types::*;
use manifold_contract :: types :: StartSide ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (StartContext : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : StartContext) { match value { StartContext { format_version : v0 , side : v1 } => { let _ : (u16 , StartSide ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < StartContext > :: MAX_ENCODED_LEN ;
check ! { fn f < > (side : StartSide) -> StartContext { < StartContext > :: new (side) } }
implements ! (StartContext : Default) ;
implements ! (StartContext : Encode) ;
implements ! (StartContext : Decode) ;
}
mod types_start_side { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (StartSide : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : StartSide) { match value { StartSide :: Server { } => { let _ : () = () ; } StartSide :: Client { } => { let _ : () = () ; } } } }
const _ : usize = < StartSide > :: MAX_ENCODED_LEN ;
implements ! (StartSide : Encode) ;
implements ! (StartSide : Decode) ;
}
mod types_stroke { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Stroke : Clone , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : Stroke) { match value { Stroke { width : v0 , color : v1 } => { let _ : (f32 , String ,) = (v0 , v1 ,) ; } } } }
implements ! (Stroke : Encode) ;
implements ! (Stroke : Decode) ;
}
mod types_system_decl_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: Schedule ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (SystemDeclWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : SystemDeclWire) { match value { SystemDeclWire { name : v0 , schedule : v1 , read_set : v2 , write_set : v3 , read_components : v4 , write_components : v5 , system_id : v6 , before : v7 , after : v8 } => { let _ : (String , Schedule , Vec < u64 > , Vec < u64 > , Vec < u64 > , Vec < u64 > , Option < u32 > , Vec < String > , Vec < String > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } } } }
check ! { fn f < > (name : impl Into < String > , schedule : Schedule , read_set : Vec < u64 > , write_set : Vec < u64 > , before : Vec < String > , after : Vec < String >) -> SystemDeclWire { < SystemDeclWire > :: new (name , schedule , read_set , write_set , before , after) } }
implements ! (SystemDeclWire : Encode) ;
implements ! (SystemDeclWire : Decode) ;
}
mod types_terrain_recipe_wire { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TerrainRecipeWire : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TerrainRecipeWire) { match value { TerrainRecipeWire { local_id : v0 , recipe_ron : v1 , baked_recipe_ron : v2 , default : v3 } => { let _ : (String , String , Option < String > , bool ,) = (v0 , v1 , v2 , v3 ,) ; } } } }
check ! { fn f < > (local_id : impl Into < String > , recipe_ron : impl Into < String > , default : bool) -> TerrainRecipeWire { < TerrainRecipeWire > :: new (local_id , recipe_ron , default) } }
implements ! (TerrainRecipeWire : Encode) ;
implements ! (TerrainRecipeWire : Decode) ;
}
mod types_text_arg { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: BindingPath ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TextArg : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TextArg) { match value { TextArg :: Literal { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } TextArg :: Bind { 0 : v0 } => { let _ : (BindingPath ,) = (v0 ,) ; } TextArg :: Key { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } } } }
implements ! (TextArg : From < &'a str >) ;
implements ! (TextArg : From < String >) ;
implements ! (TextArg : Encode) ;
implements ! (TextArg : Decode) ;
}
mod types_text_dir { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TextDir : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TextDir) { match value { TextDir :: Auto { } => { let _ : () = () ; } TextDir :: Ltr { } => { let _ : () = () ; } TextDir :: Rtl { } => { let _ : () = () ; } TextDir :: Locale { } => { let _ : () = () ; } } } }
const _ : usize = < TextDir > :: MAX_ENCODED_LEN ;
implements ! (TextDir : Encode) ;
implements ! (TextDir : Decode) ;
}
mod types_text_options { use manifold_contract::types::*;
use manifold_contract :: types :: { Ellipsis , OverflowWrap , TextDir } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TextOptions : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TextOptions) { match value { TextOptions { dir : v0 , overflow_wrap : v1 , max_lines : v2 , ellipsis : v3 , untranslated : v4 } => { let _ : (Option < TextDir > , OverflowWrap , Option < u16 > , Ellipsis , bool ,) = (v0 , v1 , v2 , v3 , v4 ,) ; } } } }
const _ : usize = < TextOptions > :: MAX_ENCODED_LEN ;
implements ! (TextOptions : Encode) ;
implements ! (TextOptions : Decode) ;
}
mod types_text_value { use manifold_contract::types::*;
use alloc :: collections :: BTreeMap ;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { BindingPath , TextArg } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TextValue : Clone , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TextValue) { match value { TextValue :: Literal { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } TextValue :: Bind { 0 : v0 } => { let _ : (BindingPath ,) = (v0 ,) ; } TextValue :: Template { format : v0 , args : v1 } => { let _ : (String , Vec < BindingPath > ,) = (v0 , v1 ,) ; } TextValue :: Localized { key : v0 , args : v1 } => { let _ : (String , BTreeMap < String , TextArg > ,) = (v0 , v1 ,) ; } } } }
implements ! (TextValue : From < &'a str >) ;
implements ! (TextValue : From < String >) ;
implements ! (TextValue : Encode) ;
implements ! (TextValue : Decode) ;
}
mod types_token_value { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: FontSpec ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TokenValue : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TokenValue) { match value { TokenValue :: Color { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } TokenValue :: Px { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } TokenValue :: Font { 0 : v0 } => { let _ : (FontSpec ,) = (v0 ,) ; } } } }
implements ! (TokenValue : From < &'a str >) ;
implements ! (TokenValue : From < String >) ;
implements ! (TokenValue : Encode) ;
implements ! (TokenValue : Decode) ;
}
mod types_txn_progress { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TxnProgress : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TxnProgress) { match value { TxnProgress { chunks_done : v0 , chunks_total : v1 } => { let _ : (u32 , u32 ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < TxnProgress > :: MAX_ENCODED_LEN ;
implements ! (TxnProgress : Encode) ;
implements ! (TxnProgress : Decode) ;
}
mod types_txn_reject { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: LocalizedText ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TxnReject : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TxnReject) { match value { TxnReject :: NotPermitted { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } TxnReject :: Quota { } => { let _ : () = () ; } TxnReject :: Unsupported { 0 : v0 } => { let _ : (u16 ,) = (v0 ,) ; } TxnReject :: UnknownTarget { } => { let _ : () = () ; } TxnReject :: Malformed { } => { let _ : () = () ; } TxnReject :: ActorUnknown { } => { let _ : () = () ; } TxnReject :: Protected { 0 : v0 } => { let _ : (LocalizedText ,) = (v0 ,) ; } TxnReject :: Unloaded { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } TxnReject :: TooLarge { 0 : v0 } => { let _ : (u64 ,) = (v0 ,) ; } TxnReject :: RegionBusy { } => { let _ : () = () ; } TxnReject :: WaterBusy { } => { let _ : () = () ; } TxnReject :: InvalidValue { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } TxnReject :: Cancelled { } => { let _ : () = () ; } TxnReject :: Storage { 0 : v0 } => { let _ : (String ,) = (v0 ,) ; } TxnReject :: Reserved { } => { let _ : () = () ; } } } }
implements ! (TxnReject : Encode) ;
implements ! (TxnReject : Decode) ;
}
mod types_txn_result { use manifold_contract::types::*;
use manifold_contract :: types :: TxnStatus ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TxnResult : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TxnResult) { match value { TxnResult :: Status { id : v0 , status : v1 } => { let _ : (u64 , TxnStatus ,) = (v0 , v1 ,) ; } TxnResult :: Overflow { dropped : v0 } => { let _ : (u32 ,) = (v0 ,) ; } } } }
implements ! (TxnResult : Encode) ;
implements ! (TxnResult : Decode) ;
}
mod types_txn_status { use manifold_contract::types::*;
use manifold_contract :: types :: { ConflictReport , TxnProgress , TxnReject , TxnSummary } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TxnStatus : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TxnStatus) { match value { TxnStatus :: Pending { 0 : v0 } => { let _ : (TxnProgress ,) = (v0 ,) ; } TxnStatus :: Committed { 0 : v0 } => { let _ : (TxnSummary ,) = (v0 ,) ; } TxnStatus :: Rejected { 0 : v0 } => { let _ : (TxnReject ,) = (v0 ,) ; } TxnStatus :: Conflict { 0 : v0 } => { let _ : (ConflictReport ,) = (v0 ,) ; } } } }
implements ! (TxnStatus : Encode) ;
implements ! (TxnStatus : Decode) ;
}
mod types_txn_summary { use manifold_contract::types::*;
use manifold_contract :: types :: BlockBox ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (TxnSummary : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TxnSummary) { match value { TxnSummary { changed_cells : v0 , skipped_cells : v1 , chunks : v2 , bounds : v3 , record_bytes : v4 } => { let _ : (u64 , u64 , u32 , Option < BlockBox > , u64 ,) = (v0 , v1 , v2 , v3 , v4 ,) ; } } } }
const _ : usize = < TxnSummary > :: MAX_ENCODED_LEN ;
check ! { fn f < > (changed_cells : u64 , skipped_cells : u64 , chunks : u32 , record_bytes : u64) -> TxnSummary { < TxnSummary > :: new (changed_cells , skipped_cells , chunks , record_bytes) } }
implements ! (TxnSummary : Encode) ;
implements ! (TxnSummary : Decode) ;
}
mod types_ui_event { use manifold_contract::types::*;
use manifold_contract :: types :: { BindingValue , ClickButton , ModifierSet , NodeId } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (UiEvent : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : UiEvent) { match value { UiEvent :: ButtonClicked { node : v0 , mods : v1 } => { let _ : (NodeId , ModifierSet ,) = (v0 , v1 ,) ; } UiEvent :: SlotDragged { node : v0 , from : v1 , to : v2 , mods : v3 } => { let _ : (NodeId , u32 , u32 , ModifierSet ,) = (v0 , v1 , v2 , v3 ,) ; } UiEvent :: ValueChanged { node : v0 , value : v1 } => { let _ : (NodeId , BindingValue ,) = (v0 , v1 ,) ; } UiEvent :: Reorder { node : v0 , from_index : v1 , to_index : v2 , mods : v3 } => { let _ : (NodeId , u32 , u32 , ModifierSet ,) = (v0 , v1 , v2 , v3 ,) ; } UiEvent :: SlotClicked { node : v0 , index : v1 , button : v2 , mods : v3 } => { let _ : (NodeId , u32 , ClickButton , ModifierSet ,) = (v0 , v1 , v2 , v3 ,) ; } UiEvent :: Closed { } => { let _ : () = () ; } } } }
check ! { fn f < > (this : & UiEvent) -> Option < & NodeId > { < UiEvent > :: node (this) } }
check ! { fn f < > (this : & mut UiEvent) -> Option < & mut NodeId > { < UiEvent > :: node_mut (this) } }
implements ! (UiEvent : Encode) ;
implements ! (UiEvent : Decode) ;
}
mod types_ui_field { use manifold_contract::types::*;
use alloc :: string :: String ;
use manifold_contract :: types :: BindingValueKind ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (UiField : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : UiField) { match value { UiField { name : v0 , kind : v1 , element : v2 } => { let _ : (String , BindingValueKind , Option < String > ,) = (v0 , v1 , v2 ,) ; } } } }
check ! { fn f < > (name : impl Into < String > , kind : BindingValueKind) -> UiField { < UiField > :: new (name , kind) } }
implements ! (UiField : Encode) ;
implements ! (UiField : Decode) ;
}
mod types_ui_field_schema { use manifold_contract::types::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { RecordSchemaWire , UiField } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (UiFieldSchema : Clone , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : UiFieldSchema) { match value { UiFieldSchema { fields : v0 , record_schemas : v1 , hash : v2 } => { let _ : (Vec < UiField > , Vec < RecordSchemaWire > , u64 ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (UiFieldSchema : Encode) ;
implements ! (UiFieldSchema : Decode) ;
}
mod types_ui_key { use manifold_contract::types::*;
use manifold_contract :: types :: { KeyId , NamespaceId } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (UiKey : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : UiKey) { match value { UiKey { namespace : v0 , key : v1 } => { let _ : (NamespaceId , KeyId ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < UiKey > :: MAX_ENCODED_LEN ;
implements ! (UiKey : Encode) ;
implements ! (UiKey : Decode) ;
}
mod types_ui_registration { use manifold_contract::types::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { KeyId , Node , UiFieldSchema } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (UiRegistration : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : UiRegistration) { match value { UiRegistration { key : v0 , schema : v1 , tree : v2 , read_components : v3 , write_components : v4 , read_resources : v5 , write_resources : v6 } => { let _ : (KeyId , UiFieldSchema , Node , Vec < u64 > , Vec < u64 > , Vec < u64 > , Vec < u64 > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } } } }
check ! { fn f < > (key : KeyId , tree : Node) -> UiRegistration { < UiRegistration > :: new (key , tree) } }
implements ! (UiRegistration : Encode) ;
implements ! (UiRegistration : Decode) ;
}
mod types_ui_state_map { use manifold_contract::types::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { BindingValue , FieldId } ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (UiStateMap : Clone , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : UiStateMap) { match value { UiStateMap { schema_hash : v0 , fields : v1 } => { let _ : (u64 , Vec < (FieldId , BindingValue) > ,) = (v0 , v1 ,) ; } } } }
implements ! (UiStateMap : Encode) ;
implements ! (UiStateMap : Decode) ;
}
mod types_value_kind_wire { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ValueKindWire : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ValueKindWire) { match value { ValueKindWire :: Button { } => { let _ : () = () ; } ValueKindWire :: Axis1D { } => { let _ : () = () ; } ValueKindWire :: Axis2D { } => { let _ : () = () ; } ValueKindWire :: Axis3D { } => { let _ : () = () ; } ValueKindWire :: Command { } => { let _ : () = () ; } } } }
const _ : usize = < ValueKindWire > :: MAX_ENCODED_LEN ;
implements ! (ValueKindWire : Encode) ;
implements ! (ValueKindWire : Decode) ;
}
mod types_value_source { use manifold_contract::types::*;
use manifold_contract :: types :: BindingPath ;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (ValueSource : Clone , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ValueSource) { match value { ValueSource :: Literal { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } ValueSource :: Bind { 0 : v0 } => { let _ : (BindingPath ,) = (v0 ,) ; } } } }
implements ! (ValueSource : Encode) ;
implements ! (ValueSource : Decode) ;
}
mod types_vec2 { use manifold_contract::types::*;
use manifold_contract :: { Decode , Encode , Error } ;
implements ! (Vec2 : Clone , Copy , Debug , Default , PartialEq) ;
check ! { fn f < 'a > (value : Vec2) { match value { Vec2 { x : v0 , y : v1 } => { let _ : (f32 , f32 ,) = (v0 , v1 ,) ; } } } }
const _ : usize = < Vec2 > :: MAX_ENCODED_LEN ;
implements ! (Vec2 : Encode) ;
implements ! (Vec2 : Decode) ;
}
mod views_action_decl_wire { use manifold_contract::views::*;
use manifold_contract :: views :: { A11yDeclWire , AccumulationWire , ActionScopeWire , DefaultBindingDeclWire , InputCommandKindWire , SamplingWire , ValueKindWire , } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ActionDeclWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ActionDeclWire < 'a >) { match value { ActionDeclWire { key : v0 , kind : v1 , scope : v2 , contexts : v3 , defaults : v4 , category : v5 , order : v6 , sampling : v7 , accumulation : v8 , consume : v9 , a11y : v10 , remappable : v11 , shares_with : v12 , command : v13 , processors_ron : v14 } => { let _ : (& 'a str , ValueKindWire , ActionScopeWire , & 'a [& 'a str] , & 'a [DefaultBindingDeclWire < 'a >] , Option < & 'a str > , i16 , SamplingWire , Option < AccumulationWire > , bool , A11yDeclWire , bool , & 'a [& 'a str] , Option < InputCommandKindWire > , & 'a [& 'a str] ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 , v13 , v14 ,) ; } } } }
implements ! (ActionDeclWire < '_ > : Encode) ;
implements ! (ActionDeclWire < 'a > : View < 'a >) ;
}
mod views_action_def { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , pending , types } ;
implements ! (ActionDef < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ActionDef < 'a >) { match value { ActionDef :: Postcard { 0 : v0 } => { let _ : (& 'a [u8] ,) = (v0 ,) ; } ActionDef :: Typed { 0 : v0 , 1 : v1 } => { let _ : (& 'a str , pending :: views :: UiValue < 'a > ,) = (v0 , v1 ,) ; } ActionDef :: Ron { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } } } }
implements ! (ActionDef < '_ > : Encode) ;
implements ! (ActionDef < 'a > : View < 'a >) ;
}
mod views_back_behaviour_wire { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (BackBehaviourWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BackBehaviourWire < 'a >) { match value { BackBehaviourWire :: PassThrough { } => { let _ : () = () ; } BackBehaviourWire :: Pop { } => { let _ : () = () ; } BackBehaviourWire :: Action { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } } } }
implements ! (BackBehaviourWire < '_ > : Encode) ;
implements ! (BackBehaviourWire < 'a > : View < 'a >) ;
}
mod views_binding_path { use manifold_contract::views::*;
use manifold_contract :: views :: FieldRef ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (BindingPath < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BindingPath < 'a >) { match value { BindingPath { component : v0 , field_chain : v1 } => { let _ : (& 'a str , & 'a [FieldRef < 'a >] ,) = (v0 , v1 ,) ; } } } }
implements ! (BindingPath < '_ > : Encode) ;
implements ! (BindingPath < 'a > : View < 'a >) ;
}
mod views_binding_value { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (BindingValue < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : BindingValue < 'a >) { match value { BindingValue :: U16 { 0 : v0 } => { let _ : (u16 ,) = (v0 ,) ; } BindingValue :: U32 { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } BindingValue :: F32 { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } BindingValue :: Bool { 0 : v0 } => { let _ : (bool ,) = (v0 ,) ; } BindingValue :: Str { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } BindingValue :: SlotContentsBytes { 0 : v0 } => { let _ : (& 'a [u8] ,) = (v0 ,) ; } BindingValue :: List { 0 : v0 } => { let _ : (& 'a [BindingValue < 'a >] ,) = (v0 ,) ; } BindingValue :: Record { 0 : v0 } => { let _ : (& 'a [(& 'a str , BindingValue < 'a >)] ,) = (v0 ,) ; } } } }
implements ! (BindingValue < '_ > : Encode) ;
implements ! (BindingValue < 'a > : View < 'a >) ;
}
mod views_block_def_wire { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (BlockDefWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : BlockDefWire < 'a >) { match value { BlockDefWire { ron : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } } } }
implements ! (BlockDefWire < '_ > : Encode) ;
implements ! (BlockDefWire < 'a > : View < 'a >) ;
}
mod views_command_leaf_wire { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (CommandLeafWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : CommandLeafWire < 'a >) { match value { CommandLeafWire { path : v0 , help : v1 , system_id : v2 } => { let _ : (& 'a [& 'a str] , & 'a str , u32 ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (CommandLeafWire < '_ > : Encode) ;
implements ! (CommandLeafWire < 'a > : View < 'a >) ;
}
mod views_command_node_wire { use manifold_contract::views::*;
use manifold_contract :: views :: { CommandKindWire , PermissionLevelWire } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (CommandNodeWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : CommandNodeWire < 'a >) { match value { CommandNodeWire { path : v0 , kind : v1 , perm : v2 , help : v3 , usage : v4 } => { let _ : (& 'a [& 'a str] , CommandKindWire , PermissionLevelWire , & 'a str , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 ,) ; } } } }
implements ! (CommandNodeWire < '_ > : Encode) ;
implements ! (CommandNodeWire < 'a > : View < 'a >) ;
}
mod views_component_decl_wire { use manifold_contract::views::*;
use manifold_contract :: views :: { FieldSchemaWire , ReplicationWire } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ComponentDeclWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ComponentDeclWire < 'a >) { match value { ComponentDeclWire { local_id : v0 , schema : v1 , replication : v2 } => { let _ : (& 'a str , & 'a [FieldSchemaWire < 'a >] , ReplicationWire ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (ComponentDeclWire < '_ > : Encode) ;
implements ! (ComponentDeclWire < 'a > : View < 'a >) ;
}
mod views_component_override { use manifold_contract::views::*;
use manifold_contract :: views :: OverrideProperty ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ComponentOverride < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ComponentOverride < 'a >) { match value { ComponentOverride { target : v0 , property : v1 } => { let _ : (& 'a str , OverrideProperty < 'a > ,) = (v0 , v1 ,) ; } } } }
implements ! (ComponentOverride < '_ > : Encode) ;
implements ! (ComponentOverride < 'a > : View < 'a >) ;
}
mod views_conflict_report { use manifold_contract::views::*;
use manifold_contract :: views :: { BlockPos , ConflictKind } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ConflictReport < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ConflictReport < 'a >) { match value { ConflictReport { kind : v0 , cells : v1 , sample : v2 } => { let _ : (ConflictKind , u64 , & 'a [BlockPos] ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (ConflictReport < '_ > : Encode) ;
implements ! (ConflictReport < 'a > : View < 'a >) ;
}
mod views_context_decl_wire { use manifold_contract::views::*;
use manifold_contract :: views :: { BackBehaviourWire , BandWire , ContextKindWire , CursorModeWire , PointerScopeWire , SinkWire , } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ContextDeclWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ContextDeclWire < 'a >) { match value { ContextDeclWire { id : v0 , kind : v1 , band : v2 , priority : v3 , sink : v4 , sink_pointer : v5 , cursor : v6 , exclusive : v7 , active_while : v8 , never_with : v9 , blocks : v10 , back : v11 } => { let _ : (& 'a str , ContextKindWire , BandWire , u16 , SinkWire , PointerScopeWire , CursorModeWire , bool , Option < & 'a str > , & 'a [& 'a str] , & 'a [& 'a str] , BackBehaviourWire < 'a > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 ,) ; } } } }
implements ! (ContextDeclWire < '_ > : Encode) ;
implements ! (ContextDeclWire < 'a > : View < 'a >) ;
}
mod views_default_binding_decl_wire { use manifold_contract::views::*;
use manifold_contract :: views :: { DefaultHostWire , SlotWire } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (DefaultBindingDeclWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : DefaultBindingDeclWire < 'a >) { match value { DefaultBindingDeclWire { slot : v0 , binding_ron : v1 , host : v2 } => { let _ : (SlotWire , & 'a str , DefaultHostWire ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (DefaultBindingDeclWire < '_ > : Encode) ;
implements ! (DefaultBindingDeclWire < 'a > : View < 'a >) ;
}
mod views_dropdown_option { use manifold_contract::views::*;
use manifold_contract :: views :: TextValue ;
use manifold_contract :: { Arena , Encode , Error , View , pending , types } ;
implements ! (DropdownOption < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : DropdownOption < 'a >) { match value { DropdownOption { label : v0 , value : v1 } => { let _ : (TextValue < 'a > , pending :: views :: UiValue < 'a > ,) = (v0 , v1 ,) ; } } } }
implements ! (DropdownOption < '_ > : Encode) ;
implements ! (DropdownOption < 'a > : View < 'a >) ;
}
mod views_entity_archetype_wire { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (EntityArchetypeWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : EntityArchetypeWire < 'a >) { match value { EntityArchetypeWire { local_id : v0 , component_keys : v1 , novel_defaults : v2 } => { let _ : (& 'a str , & 'a [& 'a str] , & 'a [(& 'a str , & 'a [u8])] ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (EntityArchetypeWire < '_ > : Encode) ;
implements ! (EntityArchetypeWire < 'a > : View < 'a >) ;
}
mod views_field_ref { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (FieldRef < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : FieldRef < 'a >) { match value { FieldRef :: Field { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } FieldRef :: Index { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } } } }
implements ! (FieldRef < '_ > : Encode) ;
implements ! (FieldRef < 'a > : View < 'a >) ;
}
mod views_field_schema_wire { use manifold_contract::views::*;
use manifold_contract :: views :: FieldKindWire ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (FieldSchemaWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : FieldSchemaWire < 'a >) { match value { FieldSchemaWire { name : v0 , kind : v1 } => { let _ : (& 'a str , FieldKindWire ,) = (v0 , v1 ,) ; } } } }
implements ! (FieldSchemaWire < '_ > : Encode) ;
implements ! (FieldSchemaWire < 'a > : View < 'a >) ;
}
mod views_font_spec { use manifold_contract::views::*;
use manifold_contract :: views :: FontWeight ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (FontSpec < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : FontSpec < 'a >) { match value { FontSpec { family : v0 , size_px : v1 , weight : v2 } => { let _ : (& 'a str , f32 , FontWeight ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (FontSpec < '_ > : Encode) ;
implements ! (FontSpec < 'a > : View < 'a >) ;
}
mod views_hook_target { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (HookTarget < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : HookTarget < 'a >) { match value { HookTarget { layer : v0 , anchor : v1 } => { let _ : (& 'a str , Option < & 'a str > ,) = (v0 , v1 ,) ; } } } }
implements ! (HookTarget < '_ > : Encode) ;
implements ! (HookTarget < 'a > : View < 'a >) ;
}
mod views_host_resource_decl_wire { use manifold_contract::views::*;
use manifold_contract :: views :: ReplicationWire ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (HostResourceDeclWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : HostResourceDeclWire < 'a >) { match value { HostResourceDeclWire { local_id : v0 , replication : v1 , default_bytes : v2 } => { let _ : (& 'a str , ReplicationWire , & 'a [u8] ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (HostResourceDeclWire < '_ > : Encode) ;
implements ! (HostResourceDeclWire < 'a > : View < 'a >) ;
}
mod views_input_handler { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (InputHandler < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : InputHandler < 'a >) { match value { InputHandler :: Native { } => { let _ : () = () ; } InputHandler :: SetTag { tag : v0 , value : v1 } => { let _ : (& 'a str , bool ,) = (v0 , v1 ,) ; } InputHandler :: Effect { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } InputHandler :: Output { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } } } }
implements ! (InputHandler < '_ > : Encode) ;
implements ! (InputHandler < 'a > : View < 'a >) ;
}
mod views_input_role_binding_wire { use manifold_contract::views::*;
use manifold_contract :: views :: InputRoleWire ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (InputRoleBindingWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : InputRoleBindingWire < 'a >) { match value { InputRoleBindingWire { role : v0 , action_name : v1 } => { let _ : (InputRoleWire , & 'a str ,) = (v0 , v1 ,) ; } } } }
implements ! (InputRoleBindingWire < '_ > : Encode) ;
implements ! (InputRoleBindingWire < 'a > : View < 'a >) ;
}
mod views_io_signature { use manifold_contract::views::*;
use manifold_contract :: views :: { InputHandler , IoType } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (IoSignature < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : IoSignature < 'a >) { match value { IoSignature { id : v0 , component : v1 , outputs : v2 , inputs : v3 } => { let _ : (& 'a str , & 'a str , & 'a [(& 'a str , IoType)] , & 'a [(& 'a str , IoType , InputHandler < 'a >)] ,) = (v0 , v1 , v2 , v3 ,) ; } } } }
implements ! (IoSignature < '_ > : Encode) ;
implements ! (IoSignature < 'a > : View < 'a >) ;
}
mod views_layout_transform { use manifold_contract::views::*;
use manifold_contract :: views :: { HookTarget , LayoutOp } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (LayoutTransform < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : LayoutTransform < 'a >) { match value { LayoutTransform { target : v0 , op : v1 } => { let _ : (HookTarget < 'a > , LayoutOp ,) = (v0 , v1 ,) ; } } } }
implements ! (LayoutTransform < '_ > : Encode) ;
implements ! (LayoutTransform < 'a > : View < 'a >) ;
}
mod views_loc_arg { use manifold_contract::views::*;
use manifold_contract :: views :: LocalizedText ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (LocArg < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : LocArg < 'a >) { match value { LocArg :: Str { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } LocArg :: Int { 0 : v0 } => { let _ : (i64 ,) = (v0 ,) ; } LocArg :: Float { 0 : v0 } => { let _ : (f64 ,) = (v0 ,) ; } LocArg :: Key { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } LocArg :: Text { 0 : v0 } => { let _ : (LocalizedText < 'a > ,) = (v0 ,) ; } LocArg :: Item { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } LocArg :: Player { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } LocArg :: DurationMs { 0 : v0 } => { let _ : (u64 ,) = (v0 ,) ; } LocArg :: TimestampMs { 0 : v0 } => { let _ : (i64 ,) = (v0 ,) ; } LocArg :: Currency { minor : v0 , code : v1 } => { let _ : (i64 , & 'a str ,) = (v0 , v1 ,) ; } } } }
implements ! (LocArg < '_ > : Encode) ;
implements ! (LocArg < 'a > : View < 'a >) ;
}
mod views_localized_text { use manifold_contract::views::*;
use manifold_contract :: views :: LocArg ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (LocalizedText < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : LocalizedText < 'a >) { match value { LocalizedText { key : v0 , args : v1 } => { let _ : (& 'a str , & 'a [(& 'a str , LocArg < 'a >)] ,) = (v0 , v1 ,) ; } } } }
implements ! (LocalizedText < '_ > : Encode) ;
implements ! (LocalizedText < 'a > : View < 'a >) ;
}
mod views_mod_declarations { use manifold_contract::views::*;
use manifold_contract :: views :: { CommandLeafWire , EngineRequests , PluginManifestWire , ResourceSyncSpecWire , } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ModDeclarations < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ModDeclarations < 'a >) { match value { ModDeclarations { format_version : v0 , start_context_version : v1 , shared : v2 , server : v3 , client : v4 , commands_server : v5 , commands_client : v6 , synced_resources : v7 , engine : v8 } => { let _ : (u16 , u16 , & 'a [PluginManifestWire < 'a >] , & 'a [PluginManifestWire < 'a >] , & 'a [PluginManifestWire < 'a >] , & 'a [CommandLeafWire < 'a >] , & 'a [CommandLeafWire < 'a >] , & 'a [ResourceSyncSpecWire < 'a >] , EngineRequests ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } } } }
implements ! (ModDeclarations < '_ > : Encode) ;
implements ! (ModDeclarations < 'a > : View < 'a >) ;
}
mod views_node { use manifold_contract::views::*;
use manifold_contract :: views :: { ActionDef , Align , BindingPath , ComponentOverride , Direction , DropdownAppend , DropdownOption , ImageFit , Mirror , Position , Pred , ProgressKind , ShapeKind , TextOptions , TextValue , TokenValue , UiKey , ValueSource , } ;
use manifold_contract :: { Arena , Encode , Error , Map , View , types } ;
implements ! (Node < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Node < 'a >) { match value { Node :: Window { title : v0 , bui_key : v1 , closeable : v2 , draggable : v3 , root : v4 , resizable : v5 , width : v6 , height : v7 , min_width : v8 , min_height : v9 , position : v10 , style_class : v11 , theme_override : v12 , visible_when : v13 , text_options : v14 , id : v15 } => { let _ : (TextValue < 'a > , UiKey , bool , bool , & 'a Node < 'a > , bool , Option < f32 > , Option < f32 > , Option < f32 > , Option < f32 > , Option < Position > , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , TextOptions , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 , v13 , v14 , v15 ,) ; } Node :: Box { direction : v0 , spacing : v1 , align : v2 , children : v3 , align_self : v4 , style_class : v5 , theme_override : v6 , visible_when : v7 , mirror : v8 , id : v9 } => { let _ : (Direction , f32 , Align , & 'a [Node < 'a >] , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Mirror , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Label { text : v0 , align_self : v1 , style_class : v2 , theme_override : v3 , visible_when : v4 , text_options : v5 , id : v6 } => { let _ : (TextValue < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , TextOptions , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: ProgressBar { value : v0 , kind : v1 , direction : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (ValueSource < 'a > , ProgressKind , Direction , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: Button { label : v0 , action : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , text_options : v6 , id : v7 } => { let _ : (TextValue < 'a > , ActionDef < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , TextOptions , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: Slot { container : v0 , index : v1 , kind_type : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (BindingPath < 'a > , u32 , & 'a str , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: HBox { children : v0 , spacing : v1 , align : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , mirror : v7 , id : v8 } => { let _ : (& 'a [Node < 'a >] , f32 , Align , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Mirror , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } Node :: VBox { children : v0 , spacing : v1 , align : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (& 'a [Node < 'a >] , f32 , Align , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: Grid { children : v0 , cols : v1 , row_spacing : v2 , col_spacing : v3 , align_self : v4 , style_class : v5 , theme_override : v6 , visible_when : v7 , mirror : v8 , id : v9 } => { let _ : (& 'a [Node < 'a >] , u16 , f32 , f32 , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Mirror , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Margin { top : v0 , right : v1 , bottom : v2 , left : v3 , child : v4 , align_self : v5 , style_class : v6 , theme_override : v7 , visible_when : v8 , start : v9 , end : v10 , mirror : v11 , id : v12 } => { let _ : (f32 , f32 , f32 , f32 , & 'a Node < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < f32 > , Option < f32 > , Mirror , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 ,) ; } Node :: Anchor { position : v0 , child : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (Position , & 'a Node < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: Shape { kind : v0 , align_self : v1 , style_class : v2 , theme_override : v3 , visible_when : v4 , id : v5 } => { let _ : (ShapeKind < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 ,) ; } Node :: Scroll { direction : v0 , child : v1 , clamp_to_content : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (Direction , & 'a Node < 'a > , bool , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: TextEdit { binding : v0 , placeholder : v1 , max_chars : v2 , multiline : v3 , action : v4 , align_self : v5 , style_class : v6 , theme_override : v7 , visible_when : v8 , text_options : v9 , id : v10 } => { let _ : (BindingPath < 'a > , Option < TextValue < 'a > > , u16 , bool , ActionDef < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , TextOptions , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 ,) ; } Node :: Slider { binding : v0 , min : v1 , max : v2 , step : v3 , action : v4 , align_self : v5 , style_class : v6 , theme_override : v7 , visible_when : v8 , id : v9 } => { let _ : (BindingPath < 'a > , f32 , f32 , f32 , ActionDef < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Checkbox { binding : v0 , label : v1 , action : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , text_options : v7 , id : v8 } => { let _ : (BindingPath < 'a > , TextValue < 'a > , ActionDef < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , TextOptions , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } Node :: Dropdown { selected : v0 , options : v1 , append : v2 , action : v3 , align_self : v4 , style_class : v5 , theme_override : v6 , visible_when : v7 , text_options : v8 , id : v9 } => { let _ : (BindingPath < 'a > , & 'a [DropdownOption < 'a >] , DropdownAppend , ActionDef < 'a > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , TextOptions , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 ,) ; } Node :: Image { icon : v0 , fit : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (TextValue < 'a > , ImageFit , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: Tooltip { content : v0 , child : v1 , delay_ms : v2 , align_self : v3 , style_class : v4 , theme_override : v5 , visible_when : v6 , id : v7 } => { let _ : (& 'a Node < 'a > , & 'a Node < 'a > , u16 , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 ,) ; } Node :: ForEach { binding : v0 , template : v1 , item_var : v2 , direction : v3 , spacing : v4 , node_id : v5 , align_self : v6 , style_class : v7 , theme_override : v8 , visible_when : v9 , mirror : v10 , id : v11 } => { let _ : (BindingPath < 'a > , & 'a Node < 'a > , & 'a str , Direction , f32 , Option < & 'a str > , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Mirror , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 ,) ; } Node :: Fragment { children : v0 , visible_when : v1 , id : v2 } => { let _ : (& 'a [Node < 'a >] , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 ,) ; } Node :: Component { name : v0 , overrides : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (& 'a str , & 'a [ComponentOverride < 'a >] , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } Node :: ExtensionPoint { name : v0 , max_nodes : v1 , id : v2 } => { let _ : (& 'a str , u32 , Option < & 'a str > ,) = (v0 , v1 , v2 ,) ; } Node :: CarriedCursor { container : v0 , kind_type : v1 , align_self : v2 , style_class : v3 , theme_override : v4 , visible_when : v5 , id : v6 } => { let _ : (BindingPath < 'a > , & 'a str , Align , Option < & 'a str > , Option < Map < 'a , & 'a str , TokenValue < 'a > > > , Option < Pred < 'a > > , Option < & 'a str > ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } } } }
check ! { fn f < 'a > (this : & Node < 'a >) -> Option < & 'a str > { < Node < 'a > > :: id (this) } }
implements ! (Node < '_ > : Encode) ;
implements ! (Node < 'a > : View < 'a >) ;
}
mod views_node_id { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (NodeId < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : NodeId < 'a >) { match value { NodeId { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } } } }
implements ! (NodeId < '_ > : Encode) ;
implements ! (NodeId < 'a > : View < 'a >) ;
}
mod views_override_property { use manifold_contract::views::*;
use manifold_contract :: views :: { Pred , TextValue , ValueSource } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (OverrideProperty < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : OverrideProperty < 'a >) { match value { OverrideProperty :: Text { 0 : v0 } => { let _ : (TextValue < 'a > ,) = (v0 ,) ; } OverrideProperty :: Value { 0 : v0 } => { let _ : (ValueSource < 'a > ,) = (v0 ,) ; } OverrideProperty :: StyleClass { 0 : v0 } => { let _ : (Option < & 'a str > ,) = (v0 ,) ; } OverrideProperty :: VisibleWhen { 0 : v0 } => { let _ : (Option < Pred < 'a > > ,) = (v0 ,) ; } } } }
implements ! (OverrideProperty < '_ > : Encode) ;
implements ! (OverrideProperty < 'a > : View < 'a >) ;
}
mod views_plugin_command { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (PluginCommand < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PluginCommand < 'a >) { match value { PluginCommand :: SelectHotbarSlot { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } PluginCommand :: SendChat { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } PluginCommand :: OpenBlockUi { ui_id : v0 , target_block : v1 } => { let _ : (& 'a str , [i32 ; 3] ,) = (v0 , v1 ,) ; } PluginCommand :: EditBlock { pos : v0 , action : v1 } => { let _ : ([i32 ; 3] , u8 ,) = (v0 , v1 ,) ; } } } }
implements ! (PluginCommand < '_ > : Encode) ;
implements ! (PluginCommand < 'a > : View < 'a >) ;
}
mod views_plugin_manifest_wire { use manifold_contract::views::*;
use manifold_contract :: views :: { ActionDeclWire , BlockDefWire , CommandNodeWire , ComponentDeclWire , ContextDeclWire , EntityArchetypeWire , EventDeclWire , HostResourceDeclWire , InputRoleBindingWire , SystemDeclWire , TerrainRecipeWire , } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (PluginManifestWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PluginManifestWire < 'a >) { match value { PluginManifestWire { terrain_recipes : v0 , plugin_id : v1 , events : v2 , systems : v3 , blocks : v4 , actions : v5 , entity_archetypes : v6 , components : v7 , commands : v8 , input_role_bindings : v9 , player_archetype : v10 , host_resources : v11 , contexts : v12 } => { let _ : (& 'a [TerrainRecipeWire < 'a >] , & 'a str , & 'a [EventDeclWire] , & 'a [SystemDeclWire < 'a >] , & 'a [BlockDefWire < 'a >] , & 'a [ActionDeclWire < 'a >] , & 'a [EntityArchetypeWire < 'a >] , & 'a [ComponentDeclWire < 'a >] , & 'a [CommandNodeWire < 'a >] , & 'a [InputRoleBindingWire < 'a >] , Option < & 'a str > , & 'a [HostResourceDeclWire < 'a >] , & 'a [ContextDeclWire < 'a >] ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 , v9 , v10 , v11 , v12 ,) ; } } } }
implements ! (PluginManifestWire < '_ > : Encode) ;
implements ! (PluginManifestWire < 'a > : View < 'a >) ;
}
mod views_plugin_ui_registration { use manifold_contract::views::*;
use manifold_contract :: views :: UiFieldSchema ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (PluginUiRegistration < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : PluginUiRegistration < 'a >) { match value { PluginUiRegistration { overlay_name : v0 , schema : v1 } => { let _ : (& 'a str , UiFieldSchema < 'a > ,) = (v0 , v1 ,) ; } } } }
implements ! (PluginUiRegistration < '_ > : Encode) ;
implements ! (PluginUiRegistration < 'a > : View < 'a >) ;
}
mod views_pred { use manifold_contract::views::*;
use manifold_contract :: views :: BindingPath ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (Pred < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Pred < 'a >) { match value { Pred :: And { 0 : v0 } => { let _ : (& 'a [Pred < 'a >] ,) = (v0 ,) ; } Pred :: Or { 0 : v0 } => { let _ : (& 'a [Pred < 'a >] ,) = (v0 ,) ; } Pred :: Not { 0 : v0 } => { let _ : (& 'a Pred < 'a > ,) = (v0 ,) ; } Pred :: Bind { 0 : v0 } => { let _ : (BindingPath < 'a > ,) = (v0 ,) ; } Pred :: Literal { 0 : v0 } => { let _ : (bool ,) = (v0 ,) ; } } } }
implements ! (Pred < '_ > : Encode) ;
implements ! (Pred < 'a > : View < 'a >) ;
}
mod views_read_value { use manifold_contract::views::*;
use manifold_contract :: views :: ItemStackView ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ReadValue < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ReadValue < 'a >) { match value { ReadValue :: Position { 0 : v0 } => { let _ : ([f32 ; 3] ,) = (v0 ,) ; } ReadValue :: BlockHit { pos : v0 , block_id : v1 , distance : v2 } => { let _ : ([i32 ; 3] , u32 , f32 ,) = (v0 , v1 , v2 ,) ; } ReadValue :: CameraMode { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } ReadValue :: TimeOfDay { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } ReadValue :: HotbarSelection { 0 : v0 } => { let _ : (u8 ,) = (v0 ,) ; } ReadValue :: Container { 0 : v0 } => { let _ : (& 'a [Option < ItemStackView >] ,) = (v0 ,) ; } } } }
implements ! (ReadValue < '_ > : Encode) ;
implements ! (ReadValue < 'a > : View < 'a >) ;
}
mod views_record_schema_wire { use manifold_contract::views::*;
use manifold_contract :: views :: UiField ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (RecordSchemaWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : RecordSchemaWire < 'a >) { match value { RecordSchemaWire { name : v0 , fields : v1 } => { let _ : (& 'a str , & 'a [UiField < 'a >] ,) = (v0 , v1 ,) ; } } } }
implements ! (RecordSchemaWire < '_ > : Encode) ;
implements ! (RecordSchemaWire < 'a > : View < 'a >) ;
}
mod views_reskin_scope { use manifold_contract::views::*;
use manifold_contract :: views :: HookTarget ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ReskinScope < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ReskinScope < 'a >) { match value { ReskinScope :: Layer { 0 : v0 } => { let _ : (HookTarget < 'a > ,) = (v0 ,) ; } ReskinScope :: AllHudLayers { } => { let _ : () = () ; } } } }
implements ! (ReskinScope < '_ > : Encode) ;
implements ! (ReskinScope < 'a > : View < 'a >) ;
}
mod views_reskin_transform { use manifold_contract::views::*;
use manifold_contract :: views :: { ReskinScope , TokenValue } ;
use manifold_contract :: { Arena , Encode , Error , Map , View , types } ;
implements ! (ReskinTransform < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ReskinTransform < 'a >) { match value { ReskinTransform { scope : v0 , overrides : v1 } => { let _ : (ReskinScope < 'a > , Map < 'a , & 'a str , TokenValue < 'a > > ,) = (v0 , v1 ,) ; } } } }
implements ! (ReskinTransform < '_ > : Encode) ;
implements ! (ReskinTransform < 'a > : View < 'a >) ;
}
mod views_resource_sync_spec_wire { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ResourceSyncSpecWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : ResourceSyncSpecWire < 'a >) { match value { ResourceSyncSpecWire { type_name : v0 , spec_index : v1 , initial_snapshot_on_join : v2 } => { let _ : (& 'a str , u32 , bool ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (ResourceSyncSpecWire < '_ > : Encode) ;
implements ! (ResourceSyncSpecWire < 'a > : View < 'a >) ;
}
mod views_shape_kind { use manifold_contract::views::*;
use manifold_contract :: views :: { Stroke , Vec2 } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ShapeKind < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ShapeKind < 'a >) { match value { ShapeKind :: Lines { segments : v0 , stroke : v1 } => { let _ : (& 'a [(Vec2 , Vec2)] , Stroke < 'a > ,) = (v0 , v1 ,) ; } } } }
implements ! (ShapeKind < '_ > : Encode) ;
implements ! (ShapeKind < 'a > : View < 'a >) ;
}
mod views_stroke { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (Stroke < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : Stroke < 'a >) { match value { Stroke { width : v0 , color : v1 } => { let _ : (f32 , & 'a str ,) = (v0 , v1 ,) ; } } } }
implements ! (Stroke < '_ > : Encode) ;
implements ! (Stroke < 'a > : View < 'a >) ;
}
mod views_system_decl_wire { use manifold_contract::views::*;
use manifold_contract :: views :: Schedule ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (SystemDeclWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : SystemDeclWire < 'a >) { match value { SystemDeclWire { name : v0 , schedule : v1 , read_set : v2 , write_set : v3 , read_components : v4 , write_components : v5 , system_id : v6 , before : v7 , after : v8 } => { let _ : (& 'a str , Schedule , & 'a [u64] , & 'a [u64] , & 'a [u64] , & 'a [u64] , Option < u32 > , & 'a [& 'a str] , & 'a [& 'a str] ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 , v7 , v8 ,) ; } } } }
implements ! (SystemDeclWire < '_ > : Encode) ;
implements ! (SystemDeclWire < 'a > : View < 'a >) ;
}
mod views_terrain_recipe_wire { use manifold_contract::views::*;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (TerrainRecipeWire < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TerrainRecipeWire < 'a >) { match value { TerrainRecipeWire { local_id : v0 , recipe_ron : v1 , baked_recipe_ron : v2 , default : v3 } => { let _ : (& 'a str , & 'a str , Option < & 'a str > , bool ,) = (v0 , v1 , v2 , v3 ,) ; } } } }
implements ! (TerrainRecipeWire < '_ > : Encode) ;
implements ! (TerrainRecipeWire < 'a > : View < 'a >) ;
}
mod views_text_arg { use manifold_contract::views::*;
use manifold_contract :: views :: BindingPath ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (TextArg < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TextArg < 'a >) { match value { TextArg :: Literal { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } TextArg :: Bind { 0 : v0 } => { let _ : (BindingPath < 'a > ,) = (v0 ,) ; } TextArg :: Key { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } } } }
implements ! (TextArg < '_ > : Encode) ;
implements ! (TextArg < 'a > : View < 'a >) ;
}
mod views_text_value { use manifold_contract::views::*;
use manifold_contract :: views :: { BindingPath , TextArg } ;
use manifold_contract :: { Arena , Encode , Error , Map , View , types } ;
implements ! (TextValue < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : TextValue < 'a >) { match value { TextValue :: Literal { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } TextValue :: Bind { 0 : v0 } => { let _ : (BindingPath < 'a > ,) = (v0 ,) ; } TextValue :: Template { format : v0 , args : v1 } => { let _ : (& 'a str , & 'a [BindingPath < 'a >] ,) = (v0 , v1 ,) ; } TextValue :: Localized { key : v0 , args : v1 } => { let _ : (& 'a str , Map < 'a , & 'a str , TextArg < 'a > > ,) = (v0 , v1 ,) ; } } } }
implements ! (TextValue < '_ > : Encode) ;
implements ! (TextValue < 'a > : View < 'a >) ;
}
mod views_token_value { use manifold_contract::views::*;
use manifold_contract :: views :: FontSpec ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (TokenValue < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TokenValue < 'a >) { match value { TokenValue :: Color { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } TokenValue :: Px { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } TokenValue :: Font { 0 : v0 } => { let _ : (FontSpec < 'a > ,) = (v0 ,) ; } } } }
implements ! (TokenValue < '_ > : Encode) ;
implements ! (TokenValue < 'a > : View < 'a >) ;
}
mod views_txn_reject { use manifold_contract::views::*;
use manifold_contract :: views :: LocalizedText ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (TxnReject < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TxnReject < 'a >) { match value { TxnReject :: NotPermitted { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } TxnReject :: Quota { } => { let _ : () = () ; } TxnReject :: Unsupported { 0 : v0 } => { let _ : (u16 ,) = (v0 ,) ; } TxnReject :: UnknownTarget { } => { let _ : () = () ; } TxnReject :: Malformed { } => { let _ : () = () ; } TxnReject :: ActorUnknown { } => { let _ : () = () ; } TxnReject :: Protected { 0 : v0 } => { let _ : (LocalizedText < 'a > ,) = (v0 ,) ; } TxnReject :: Unloaded { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } TxnReject :: TooLarge { 0 : v0 } => { let _ : (u64 ,) = (v0 ,) ; } TxnReject :: RegionBusy { } => { let _ : () = () ; } TxnReject :: WaterBusy { } => { let _ : () = () ; } TxnReject :: InvalidValue { 0 : v0 } => { let _ : (u32 ,) = (v0 ,) ; } TxnReject :: Cancelled { } => { let _ : () = () ; } TxnReject :: Storage { 0 : v0 } => { let _ : (& 'a str ,) = (v0 ,) ; } TxnReject :: Reserved { } => { let _ : () = () ; } } } }
implements ! (TxnReject < '_ > : Encode) ;
implements ! (TxnReject < 'a > : View < 'a >) ;
}
mod views_txn_result { use manifold_contract::views::*;
use manifold_contract :: views :: TxnStatus ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (TxnResult < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TxnResult < 'a >) { match value { TxnResult :: Status { id : v0 , status : v1 } => { let _ : (u64 , TxnStatus < 'a > ,) = (v0 , v1 ,) ; } TxnResult :: Overflow { dropped : v0 } => { let _ : (u32 ,) = (v0 ,) ; } } } }
implements ! (TxnResult < '_ > : Encode) ;
implements ! (TxnResult < 'a > : View < 'a >) ;
}
mod views_txn_status { use manifold_contract::views::*;
use manifold_contract :: views :: { ConflictReport , TxnProgress , TxnReject , TxnSummary } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (TxnStatus < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : TxnStatus < 'a >) { match value { TxnStatus :: Pending { 0 : v0 } => { let _ : (TxnProgress ,) = (v0 ,) ; } TxnStatus :: Committed { 0 : v0 } => { let _ : (TxnSummary ,) = (v0 ,) ; } TxnStatus :: Rejected { 0 : v0 } => { let _ : (TxnReject < 'a > ,) = (v0 ,) ; } TxnStatus :: Conflict { 0 : v0 } => { let _ : (ConflictReport < 'a > ,) = (v0 ,) ; } } } }
implements ! (TxnStatus < '_ > : Encode) ;
implements ! (TxnStatus < 'a > : View < 'a >) ;
}
mod views_ui_event { use manifold_contract::views::*;
use manifold_contract :: views :: { BindingValue , ClickButton , ModifierSet , NodeId } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (UiEvent < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : UiEvent < 'a >) { match value { UiEvent :: ButtonClicked { node : v0 , mods : v1 } => { let _ : (NodeId < 'a > , ModifierSet ,) = (v0 , v1 ,) ; } UiEvent :: SlotDragged { node : v0 , from : v1 , to : v2 , mods : v3 } => { let _ : (NodeId < 'a > , u32 , u32 , ModifierSet ,) = (v0 , v1 , v2 , v3 ,) ; } UiEvent :: ValueChanged { node : v0 , value : v1 } => { let _ : (NodeId < 'a > , BindingValue < 'a > ,) = (v0 , v1 ,) ; } UiEvent :: Reorder { node : v0 , from_index : v1 , to_index : v2 , mods : v3 } => { let _ : (NodeId < 'a > , u32 , u32 , ModifierSet ,) = (v0 , v1 , v2 , v3 ,) ; } UiEvent :: SlotClicked { node : v0 , index : v1 , button : v2 , mods : v3 } => { let _ : (NodeId < 'a > , u32 , ClickButton , ModifierSet ,) = (v0 , v1 , v2 , v3 ,) ; } UiEvent :: Closed { } => { let _ : () = () ; } } } }
check ! { fn f < 'a > (this : & UiEvent < 'a >) -> Option < NodeId < 'a > > { < UiEvent < 'a > > :: node (this) } }
implements ! (UiEvent < '_ > : Encode) ;
implements ! (UiEvent < 'a > : View < 'a >) ;
}
mod views_ui_field { use manifold_contract::views::*;
use manifold_contract :: views :: BindingValueKind ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (UiField < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : UiField < 'a >) { match value { UiField { name : v0 , kind : v1 , element : v2 } => { let _ : (& 'a str , BindingValueKind , Option < & 'a str > ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (UiField < '_ > : Encode) ;
implements ! (UiField < 'a > : View < 'a >) ;
}
mod views_ui_field_schema { use manifold_contract::views::*;
use manifold_contract :: views :: { RecordSchemaWire , UiField } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (UiFieldSchema < 'a > : Clone , Copy , Debug , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : UiFieldSchema < 'a >) { match value { UiFieldSchema { fields : v0 , record_schemas : v1 , hash : v2 } => { let _ : (& 'a [UiField < 'a >] , & 'a [RecordSchemaWire < 'a >] , u64 ,) = (v0 , v1 , v2 ,) ; } } } }
implements ! (UiFieldSchema < '_ > : Encode) ;
implements ! (UiFieldSchema < 'a > : View < 'a >) ;
}
mod views_ui_registration { use manifold_contract::views::*;
use manifold_contract :: views :: { KeyId , Node , UiFieldSchema } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (UiRegistration < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : UiRegistration < 'a >) { match value { UiRegistration { key : v0 , schema : v1 , tree : v2 , read_components : v3 , write_components : v4 , read_resources : v5 , write_resources : v6 } => { let _ : (KeyId , UiFieldSchema < 'a > , Node < 'a > , & 'a [u64] , & 'a [u64] , & 'a [u64] , & 'a [u64] ,) = (v0 , v1 , v2 , v3 , v4 , v5 , v6 ,) ; } } } }
implements ! (UiRegistration < '_ > : Encode) ;
implements ! (UiRegistration < 'a > : View < 'a >) ;
}
mod views_ui_state_map { use manifold_contract::views::*;
use manifold_contract :: views :: { BindingValue , FieldId } ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (UiStateMap < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : UiStateMap < 'a >) { match value { UiStateMap { schema_hash : v0 , fields : v1 } => { let _ : (u64 , & 'a [(FieldId , BindingValue < 'a >)] ,) = (v0 , v1 ,) ; } } } }
implements ! (UiStateMap < '_ > : Encode) ;
implements ! (UiStateMap < 'a > : View < 'a >) ;
}
mod views_value_source { use manifold_contract::views::*;
use manifold_contract :: views :: BindingPath ;
use manifold_contract :: { Arena , Encode , Error , View , types } ;
implements ! (ValueSource < 'a > : Clone , Copy , Debug , PartialEq) ;
check ! { fn f < 'a > (value : ValueSource < 'a >) { match value { ValueSource :: Literal { 0 : v0 } => { let _ : (f32 ,) = (v0 ,) ; } ValueSource :: Bind { 0 : v0 } => { let _ : (BindingPath < 'a > ,) = (v0 ,) ; } } } }
implements ! (ValueSource < '_ > : Encode) ;
implements ! (ValueSource < 'a > : View < 'a >) ;
}
mod builders_input_handler { use manifold_contract::builders::input_handler::*;
use alloc :: string :: String ;
use manifold_contract :: types :: InputHandler ;
check ! { fn f < > (tag : impl Into < String >) -> SetTag { < InputHandler > :: set_tag (tag) } }
implements ! (SetTag : Clone , Debug) ;
check ! { fn f < 'a > (value : SetTag) { match value { _ => { } } } }
check ! { fn f < > (this : SetTag , value : bool) -> SetTag { < SetTag > :: with_value (this , value) } }
check ! { fn f (it : SetTag) -> InputHandler { it . build () } }
}
mod builders_node { use manifold_contract::builders::node::*;
use alloc :: collections :: BTreeMap ;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: { ActionDef , Align , BindingPath , ComponentOverride , Direction , DropdownAppend , DropdownOption , ImageFit , Mirror , Node , Position , Pred , ProgressKind , ShapeKind , TextOptions , TextValue , TokenValue , UiKey , ValueSource , } ;
check ! { fn f < > (title : TextValue , bui_key : UiKey , closeable : bool , draggable : bool , root : impl Into < Node >) -> Window { < Node > :: window (title , bui_key , closeable , draggable , root) } }
check ! { fn f < > (direction : Direction , spacing : f32 , align : Align , children : Vec < Node >) -> Box { < Node > :: r#box (direction , spacing , align , children) } }
check ! { fn f < > (text : TextValue) -> Label { < Node > :: label (text) } }
check ! { fn f < > (value : ValueSource , kind : ProgressKind , direction : Direction) -> ProgressBar { < Node > :: progress_bar (value , kind , direction) } }
check ! { fn f < > (label : TextValue , action : ActionDef) -> Button { < Node > :: button (label , action) } }
check ! { fn f < > (container : BindingPath , index : u32 , kind_type : impl Into < String >) -> Slot { < Node > :: slot (container , index , kind_type) } }
check ! { fn f < > (children : Vec < Node > , spacing : f32 , align : Align) -> HBox { < Node > :: h_box (children , spacing , align) } }
check ! { fn f < > (children : Vec < Node > , spacing : f32 , align : Align) -> VBox { < Node > :: v_box (children , spacing , align) } }
check ! { fn f < > (children : Vec < Node > , cols : u16 , row_spacing : f32 , col_spacing : f32) -> Grid { < Node > :: grid (children , cols , row_spacing , col_spacing) } }
check ! { fn f < > (top : f32 , right : f32 , bottom : f32 , left : f32 , child : impl Into < Node >) -> Margin { < Node > :: margin (top , right , bottom , left , child) } }
check ! { fn f < > (position : Position , child : impl Into < Node >) -> Anchor { < Node > :: anchor (position , child) } }
check ! { fn f < > (kind : ShapeKind) -> Shape { < Node > :: shape (kind) } }
check ! { fn f < > (direction : Direction , child : impl Into < Node >) -> Scroll { < Node > :: scroll (direction , child) } }
check ! { fn f < > (binding : BindingPath , max_chars : u16 , multiline : bool , action : ActionDef) -> TextEdit { < Node > :: text_edit (binding , max_chars , multiline , action) } }
check ! { fn f < > (binding : BindingPath , min : f32 , max : f32 , step : f32 , action : ActionDef) -> Slider { < Node > :: slider (binding , min , max , step , action) } }
check ! { fn f < > (binding : BindingPath , label : TextValue , action : ActionDef) -> Checkbox { < Node > :: checkbox (binding , label , action) } }
check ! { fn f < > (selected : BindingPath , options : Vec < DropdownOption > , action : ActionDef) -> Dropdown { < Node > :: dropdown (selected , options , action) } }
check ! { fn f < > (icon : TextValue , fit : ImageFit) -> Image { < Node > :: image (icon , fit) } }
check ! { fn f < > (content : impl Into < Node > , child : impl Into < Node >) -> Tooltip { < Node > :: tooltip (content , child) } }
check ! { fn f < > (binding : BindingPath , template : impl Into < Node > , direction : Direction , spacing : f32) -> ForEach { < Node > :: for_each (binding , template , direction , spacing) } }
check ! { fn f < > (children : Vec < Node >) -> Fragment { < Node > :: fragment (children) } }
check ! { fn f < > (name : impl Into < String >) -> Component { < Node > :: component (name) } }
check ! { fn f < > (name : impl Into < String >) -> ExtensionPoint { < Node > :: extension_point (name) } }
check ! { fn f < > (container : BindingPath , kind_type : impl Into < String >) -> CarriedCursor { < Node > :: carried_cursor (container , kind_type) } }
implements ! (Window : Clone , Debug) ;
check ! { fn f < 'a > (value : Window) { match value { _ => { } } } }
check ! { fn f < > (this : Window , value : bool) -> Window { < Window > :: with_resizable (this , value) } }
check ! { fn f (it : Window , value : f32) -> Window { it . with_width (value) } }
check ! { fn f (it : Window , value : f32) -> Window { it . with_height (value) } }
check ! { fn f (it : Window , value : f32) -> Window { it . with_min_width (value) } }
check ! { fn f (it : Window , value : f32) -> Window { it . with_min_height (value) } }
check ! { fn f (it : Window , value : Position) -> Window { it . with_position (value) } }
check ! { fn f (it : Window , value : impl Into < String >) -> Window { it . with_style_class (value) } }
check ! { fn f (it : Window , value : BTreeMap < String , TokenValue >) -> Window { it . with_theme_override (value) } }
check ! { fn f (it : Window , value : Pred) -> Window { it . with_visible_when (value) } }
check ! { fn f (it : Window , value : TextOptions) -> Window { it . with_text_options (value) } }
check ! { fn f (it : Window , value : impl Into < String >) -> Window { it . with_id (value) } }
check ! { fn f (it : Window) -> Node { it . build () } }
implements ! (Box : Clone , Debug) ;
check ! { fn f < 'a > (value : Box) { match value { _ => { } } } }
check ! { fn f < > (this : Box , value : Align) -> Box { < Box > :: with_align_self (this , value) } }
check ! { fn f (it : Box , value : impl Into < String >) -> Box { it . with_style_class (value) } }
check ! { fn f (it : Box , value : BTreeMap < String , TokenValue >) -> Box { it . with_theme_override (value) } }
check ! { fn f (it : Box , value : Pred) -> Box { it . with_visible_when (value) } }
check ! { fn f (it : Box , value : Mirror) -> Box { it . with_mirror (value) } }
check ! { fn f (it : Box , value : impl Into < String >) -> Box { it . with_id (value) } }
check ! { fn f (it : Box) -> Node { it . build () } }
implements ! (Label : Clone , Debug) ;
check ! { fn f < 'a > (value : Label) { match value { _ => { } } } }
check ! { fn f < > (this : Label , value : Align) -> Label { < Label > :: with_align_self (this , value) } }
check ! { fn f (it : Label , value : impl Into < String >) -> Label { it . with_style_class (value) } }
check ! { fn f (it : Label , value : BTreeMap < String , TokenValue >) -> Label { it . with_theme_override (value) } }
check ! { fn f (it : Label , value : Pred) -> Label { it . with_visible_when (value) } }
check ! { fn f (it : Label , value : TextOptions) -> Label { it . with_text_options (value) } }
check ! { fn f (it : Label , value : impl Into < String >) -> Label { it . with_id (value) } }
check ! { fn f (it : Label) -> Node { it . build () } }
implements ! (ProgressBar : Clone , Debug) ;
check ! { fn f < 'a > (value : ProgressBar) { match value { _ => { } } } }
check ! { fn f < > (this : ProgressBar , value : Align) -> ProgressBar { < ProgressBar > :: with_align_self (this , value) } }
check ! { fn f (it : ProgressBar , value : impl Into < String >) -> ProgressBar { it . with_style_class (value) } }
check ! { fn f (it : ProgressBar , value : BTreeMap < String , TokenValue >) -> ProgressBar { it . with_theme_override (value) } }
check ! { fn f (it : ProgressBar , value : Pred) -> ProgressBar { it . with_visible_when (value) } }
check ! { fn f (it : ProgressBar , value : impl Into < String >) -> ProgressBar { it . with_id (value) } }
check ! { fn f (it : ProgressBar) -> Node { it . build () } }
implements ! (Button : Clone , Debug) ;
check ! { fn f < 'a > (value : Button) { match value { _ => { } } } }
check ! { fn f < > (this : Button , value : Align) -> Button { < Button > :: with_align_self (this , value) } }
check ! { fn f (it : Button , value : impl Into < String >) -> Button { it . with_style_class (value) } }
check ! { fn f (it : Button , value : BTreeMap < String , TokenValue >) -> Button { it . with_theme_override (value) } }
check ! { fn f (it : Button , value : Pred) -> Button { it . with_visible_when (value) } }
check ! { fn f (it : Button , value : TextOptions) -> Button { it . with_text_options (value) } }
check ! { fn f (it : Button , value : impl Into < String >) -> Button { it . with_id (value) } }
check ! { fn f (it : Button) -> Node { it . build () } }
implements ! (Slot : Clone , Debug) ;
check ! { fn f < 'a > (value : Slot) { match value { _ => { } } } }
check ! { fn f < > (this : Slot , value : Align) -> Slot { < Slot > :: with_align_self (this , value) } }
check ! { fn f (it : Slot , value : impl Into < String >) -> Slot { it . with_style_class (value) } }
check ! { fn f (it : Slot , value : BTreeMap < String , TokenValue >) -> Slot { it . with_theme_override (value) } }
check ! { fn f (it : Slot , value : Pred) -> Slot { it . with_visible_when (value) } }
check ! { fn f (it : Slot , value : impl Into < String >) -> Slot { it . with_id (value) } }
check ! { fn f (it : Slot) -> Node { it . build () } }
implements ! (HBox : Clone , Debug) ;
check ! { fn f < 'a > (value : HBox) { match value { _ => { } } } }
check ! { fn f < > (this : HBox , value : Align) -> HBox { < HBox > :: with_align_self (this , value) } }
check ! { fn f (it : HBox , value : impl Into < String >) -> HBox { it . with_style_class (value) } }
check ! { fn f (it : HBox , value : BTreeMap < String , TokenValue >) -> HBox { it . with_theme_override (value) } }
check ! { fn f (it : HBox , value : Pred) -> HBox { it . with_visible_when (value) } }
check ! { fn f (it : HBox , value : Mirror) -> HBox { it . with_mirror (value) } }
check ! { fn f (it : HBox , value : impl Into < String >) -> HBox { it . with_id (value) } }
check ! { fn f (it : HBox) -> Node { it . build () } }
implements ! (VBox : Clone , Debug) ;
check ! { fn f < 'a > (value : VBox) { match value { _ => { } } } }
check ! { fn f < > (this : VBox , value : Align) -> VBox { < VBox > :: with_align_self (this , value) } }
check ! { fn f (it : VBox , value : impl Into < String >) -> VBox { it . with_style_class (value) } }
check ! { fn f (it : VBox , value : BTreeMap < String , TokenValue >) -> VBox { it . with_theme_override (value) } }
check ! { fn f (it : VBox , value : Pred) -> VBox { it . with_visible_when (value) } }
check ! { fn f (it : VBox , value : impl Into < String >) -> VBox { it . with_id (value) } }
check ! { fn f (it : VBox) -> Node { it . build () } }
implements ! (Grid : Clone , Debug) ;
check ! { fn f < 'a > (value : Grid) { match value { _ => { } } } }
check ! { fn f < > (this : Grid , value : Align) -> Grid { < Grid > :: with_align_self (this , value) } }
check ! { fn f (it : Grid , value : impl Into < String >) -> Grid { it . with_style_class (value) } }
check ! { fn f (it : Grid , value : BTreeMap < String , TokenValue >) -> Grid { it . with_theme_override (value) } }
check ! { fn f (it : Grid , value : Pred) -> Grid { it . with_visible_when (value) } }
check ! { fn f (it : Grid , value : Mirror) -> Grid { it . with_mirror (value) } }
check ! { fn f (it : Grid , value : impl Into < String >) -> Grid { it . with_id (value) } }
check ! { fn f (it : Grid) -> Node { it . build () } }
implements ! (Margin : Clone , Debug) ;
check ! { fn f < 'a > (value : Margin) { match value { _ => { } } } }
check ! { fn f < > (this : Margin , value : Align) -> Margin { < Margin > :: with_align_self (this , value) } }
check ! { fn f (it : Margin , value : impl Into < String >) -> Margin { it . with_style_class (value) } }
check ! { fn f (it : Margin , value : BTreeMap < String , TokenValue >) -> Margin { it . with_theme_override (value) } }
check ! { fn f (it : Margin , value : Pred) -> Margin { it . with_visible_when (value) } }
check ! { fn f (it : Margin , value : f32) -> Margin { it . with_start (value) } }
check ! { fn f (it : Margin , value : f32) -> Margin { it . with_end (value) } }
check ! { fn f (it : Margin , value : Mirror) -> Margin { it . with_mirror (value) } }
check ! { fn f (it : Margin , value : impl Into < String >) -> Margin { it . with_id (value) } }
check ! { fn f (it : Margin) -> Node { it . build () } }
implements ! (Anchor : Clone , Debug) ;
check ! { fn f < 'a > (value : Anchor) { match value { _ => { } } } }
check ! { fn f < > (this : Anchor , value : Align) -> Anchor { < Anchor > :: with_align_self (this , value) } }
check ! { fn f (it : Anchor , value : impl Into < String >) -> Anchor { it . with_style_class (value) } }
check ! { fn f (it : Anchor , value : BTreeMap < String , TokenValue >) -> Anchor { it . with_theme_override (value) } }
check ! { fn f (it : Anchor , value : Pred) -> Anchor { it . with_visible_when (value) } }
check ! { fn f (it : Anchor , value : impl Into < String >) -> Anchor { it . with_id (value) } }
check ! { fn f (it : Anchor) -> Node { it . build () } }
implements ! (Shape : Clone , Debug) ;
check ! { fn f < 'a > (value : Shape) { match value { _ => { } } } }
check ! { fn f < > (this : Shape , value : Align) -> Shape { < Shape > :: with_align_self (this , value) } }
check ! { fn f (it : Shape , value : impl Into < String >) -> Shape { it . with_style_class (value) } }
check ! { fn f (it : Shape , value : BTreeMap < String , TokenValue >) -> Shape { it . with_theme_override (value) } }
check ! { fn f (it : Shape , value : Pred) -> Shape { it . with_visible_when (value) } }
check ! { fn f (it : Shape , value : impl Into < String >) -> Shape { it . with_id (value) } }
check ! { fn f (it : Shape) -> Node { it . build () } }
implements ! (Scroll : Clone , Debug) ;
check ! { fn f < 'a > (value : Scroll) { match value { _ => { } } } }
check ! { fn f < > (this : Scroll , value : bool) -> Scroll { < Scroll > :: with_clamp_to_content (this , value) } }
check ! { fn f < > (this : Scroll , value : Align) -> Scroll { < Scroll > :: with_align_self (this , value) } }
check ! { fn f (it : Scroll , value : impl Into < String >) -> Scroll { it . with_style_class (value) } }
check ! { fn f (it : Scroll , value : BTreeMap < String , TokenValue >) -> Scroll { it . with_theme_override (value) } }
check ! { fn f (it : Scroll , value : Pred) -> Scroll { it . with_visible_when (value) } }
check ! { fn f (it : Scroll , value : impl Into < String >) -> Scroll { it . with_id (value) } }
check ! { fn f (it : Scroll) -> Node { it . build () } }
implements ! (TextEdit : Clone , Debug) ;
check ! { fn f < 'a > (value : TextEdit) { match value { _ => { } } } }
check ! { fn f (it : TextEdit , value : TextValue) -> TextEdit { it . with_placeholder (value) } }
check ! { fn f < > (this : TextEdit , value : Align) -> TextEdit { < TextEdit > :: with_align_self (this , value) } }
check ! { fn f (it : TextEdit , value : impl Into < String >) -> TextEdit { it . with_style_class (value) } }
check ! { fn f (it : TextEdit , value : BTreeMap < String , TokenValue >) -> TextEdit { it . with_theme_override (value) } }
check ! { fn f (it : TextEdit , value : Pred) -> TextEdit { it . with_visible_when (value) } }
check ! { fn f (it : TextEdit , value : TextOptions) -> TextEdit { it . with_text_options (value) } }
check ! { fn f (it : TextEdit , value : impl Into < String >) -> TextEdit { it . with_id (value) } }
check ! { fn f (it : TextEdit) -> Node { it . build () } }
implements ! (Slider : Clone , Debug) ;
check ! { fn f < 'a > (value : Slider) { match value { _ => { } } } }
check ! { fn f < > (this : Slider , value : Align) -> Slider { < Slider > :: with_align_self (this , value) } }
check ! { fn f (it : Slider , value : impl Into < String >) -> Slider { it . with_style_class (value) } }
check ! { fn f (it : Slider , value : BTreeMap < String , TokenValue >) -> Slider { it . with_theme_override (value) } }
check ! { fn f (it : Slider , value : Pred) -> Slider { it . with_visible_when (value) } }
check ! { fn f (it : Slider , value : impl Into < String >) -> Slider { it . with_id (value) } }
check ! { fn f (it : Slider) -> Node { it . build () } }
implements ! (Checkbox : Clone , Debug) ;
check ! { fn f < 'a > (value : Checkbox) { match value { _ => { } } } }
check ! { fn f < > (this : Checkbox , value : Align) -> Checkbox { < Checkbox > :: with_align_self (this , value) } }
check ! { fn f (it : Checkbox , value : impl Into < String >) -> Checkbox { it . with_style_class (value) } }
check ! { fn f (it : Checkbox , value : BTreeMap < String , TokenValue >) -> Checkbox { it . with_theme_override (value) } }
check ! { fn f (it : Checkbox , value : Pred) -> Checkbox { it . with_visible_when (value) } }
check ! { fn f (it : Checkbox , value : TextOptions) -> Checkbox { it . with_text_options (value) } }
check ! { fn f (it : Checkbox , value : impl Into < String >) -> Checkbox { it . with_id (value) } }
check ! { fn f (it : Checkbox) -> Node { it . build () } }
implements ! (Dropdown : Clone , Debug) ;
check ! { fn f < 'a > (value : Dropdown) { match value { _ => { } } } }
check ! { fn f < > (this : Dropdown , value : DropdownAppend) -> Dropdown { < Dropdown > :: with_append (this , value) } }
check ! { fn f < > (this : Dropdown , value : Align) -> Dropdown { < Dropdown > :: with_align_self (this , value) } }
check ! { fn f (it : Dropdown , value : impl Into < String >) -> Dropdown { it . with_style_class (value) } }
check ! { fn f (it : Dropdown , value : BTreeMap < String , TokenValue >) -> Dropdown { it . with_theme_override (value) } }
check ! { fn f (it : Dropdown , value : Pred) -> Dropdown { it . with_visible_when (value) } }
check ! { fn f (it : Dropdown , value : TextOptions) -> Dropdown { it . with_text_options (value) } }
check ! { fn f (it : Dropdown , value : impl Into < String >) -> Dropdown { it . with_id (value) } }
check ! { fn f (it : Dropdown) -> Node { it . build () } }
implements ! (Image : Clone , Debug) ;
check ! { fn f < 'a > (value : Image) { match value { _ => { } } } }
check ! { fn f < > (this : Image , value : Align) -> Image { < Image > :: with_align_self (this , value) } }
check ! { fn f (it : Image , value : impl Into < String >) -> Image { it . with_style_class (value) } }
check ! { fn f (it : Image , value : BTreeMap < String , TokenValue >) -> Image { it . with_theme_override (value) } }
check ! { fn f (it : Image , value : Pred) -> Image { it . with_visible_when (value) } }
check ! { fn f (it : Image , value : impl Into < String >) -> Image { it . with_id (value) } }
check ! { fn f (it : Image) -> Node { it . build () } }
implements ! (Tooltip : Clone , Debug) ;
check ! { fn f < 'a > (value : Tooltip) { match value { _ => { } } } }
check ! { fn f < > (this : Tooltip , value : u16) -> Tooltip { < Tooltip > :: with_delay_ms (this , value) } }
check ! { fn f < > (this : Tooltip , value : Align) -> Tooltip { < Tooltip > :: with_align_self (this , value) } }
check ! { fn f (it : Tooltip , value : impl Into < String >) -> Tooltip { it . with_style_class (value) } }
check ! { fn f (it : Tooltip , value : BTreeMap < String , TokenValue >) -> Tooltip { it . with_theme_override (value) } }
check ! { fn f (it : Tooltip , value : Pred) -> Tooltip { it . with_visible_when (value) } }
check ! { fn f (it : Tooltip , value : impl Into < String >) -> Tooltip { it . with_id (value) } }
check ! { fn f (it : Tooltip) -> Node { it . build () } }
implements ! (ForEach : Clone , Debug) ;
check ! { fn f < 'a > (value : ForEach) { match value { _ => { } } } }
check ! { fn f < > (this : ForEach , value : impl Into < String >) -> ForEach { < ForEach > :: with_item_var (this , value) } }
check ! { fn f (it : ForEach , value : impl Into < String >) -> ForEach { it . with_node_id (value) } }
check ! { fn f < > (this : ForEach , value : Align) -> ForEach { < ForEach > :: with_align_self (this , value) } }
check ! { fn f (it : ForEach , value : impl Into < String >) -> ForEach { it . with_style_class (value) } }
check ! { fn f (it : ForEach , value : BTreeMap < String , TokenValue >) -> ForEach { it . with_theme_override (value) } }
check ! { fn f (it : ForEach , value : Pred) -> ForEach { it . with_visible_when (value) } }
check ! { fn f (it : ForEach , value : Mirror) -> ForEach { it . with_mirror (value) } }
check ! { fn f (it : ForEach , value : impl Into < String >) -> ForEach { it . with_id (value) } }
check ! { fn f (it : ForEach) -> Node { it . build () } }
implements ! (Fragment : Clone , Debug) ;
check ! { fn f < 'a > (value : Fragment) { match value { _ => { } } } }
check ! { fn f (it : Fragment , value : Pred) -> Fragment { it . with_visible_when (value) } }
check ! { fn f (it : Fragment , value : impl Into < String >) -> Fragment { it . with_id (value) } }
check ! { fn f (it : Fragment) -> Node { it . build () } }
implements ! (Component : Clone , Debug) ;
check ! { fn f < 'a > (value : Component) { match value { _ => { } } } }
check ! { fn f < > (this : Component , value : Vec < ComponentOverride >) -> Component { < Component > :: with_overrides (this , value) } }
check ! { fn f < > (this : Component , value : Align) -> Component { < Component > :: with_align_self (this , value) } }
check ! { fn f (it : Component , value : impl Into < String >) -> Component { it . with_style_class (value) } }
check ! { fn f (it : Component , value : BTreeMap < String , TokenValue >) -> Component { it . with_theme_override (value) } }
check ! { fn f (it : Component , value : Pred) -> Component { it . with_visible_when (value) } }
check ! { fn f (it : Component , value : impl Into < String >) -> Component { it . with_id (value) } }
check ! { fn f (it : Component) -> Node { it . build () } }
implements ! (ExtensionPoint : Clone , Debug) ;
check ! { fn f < 'a > (value : ExtensionPoint) { match value { _ => { } } } }
check ! { fn f < > (this : ExtensionPoint , value : u32) -> ExtensionPoint { < ExtensionPoint > :: with_max_nodes (this , value) } }
check ! { fn f (it : ExtensionPoint , value : impl Into < String >) -> ExtensionPoint { it . with_id (value) } }
check ! { fn f (it : ExtensionPoint) -> Node { it . build () } }
implements ! (CarriedCursor : Clone , Debug) ;
check ! { fn f < 'a > (value : CarriedCursor) { match value { _ => { } } } }
check ! { fn f < > (this : CarriedCursor , value : Align) -> CarriedCursor { < CarriedCursor > :: with_align_self (this , value) } }
check ! { fn f (it : CarriedCursor , value : impl Into < String >) -> CarriedCursor { it . with_style_class (value) } }
check ! { fn f (it : CarriedCursor , value : BTreeMap < String , TokenValue >) -> CarriedCursor { it . with_theme_override (value) } }
check ! { fn f (it : CarriedCursor , value : Pred) -> CarriedCursor { it . with_visible_when (value) } }
check ! { fn f (it : CarriedCursor , value : impl Into < String >) -> CarriedCursor { it . with_id (value) } }
check ! { fn f (it : CarriedCursor) -> Node { it . build () } }
}
mod builders_text_value { use manifold_contract::builders::text_value::*;
use alloc :: collections :: BTreeMap ;
use alloc :: string :: String ;
use manifold_contract :: types :: { TextArg , TextValue } ;
check ! { fn f < > (key : impl Into < String >) -> Localized { < TextValue > :: localized (key) } }
implements ! (Localized : Clone , Debug) ;
check ! { fn f < 'a > (value : Localized) { match value { _ => { } } } }
check ! { fn f < > (this : Localized , value : BTreeMap < String , TextArg >) -> Localized { < Localized > :: with_args (this , value) } }
check ! { fn f (it : Localized) -> TextValue { it . build () } }
}
mod payloads_asset_bytes { use manifold_contract::payloads::asset_bytes::*;
const _ : & str = NAME ;
const _ : & [& str] = SITES ;
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_component_value { use manifold_contract::payloads::component_value::*;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : & str = DESCRIBED_BY ;
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_console_history { use manifold_contract::payloads::console_history::*;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : & str = DESCRIBED_BY ;
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_hud_layer_policies { use manifold_contract::payloads::hud_layer_policies::*;
use alloc :: string :: String ;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: HookPolicy ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> Vec < (String , HookPolicy) > { value } }
check ! { fn f < 'a > (value : View < 'a >) -> & 'a [(& 'a str , manifold_contract :: views :: HookPolicy)] { value } }
check ! { fn f < > (value : & [(String , HookPolicy)]) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & [(String , HookPolicy)] , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & [(String , HookPolicy)] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_layout_transforms { use manifold_contract::payloads::layout_transforms::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: LayoutTransform ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> Vec < LayoutTransform > { value } }
check ! { fn f < 'a > (value : View < 'a >) -> & 'a [manifold_contract :: views :: LayoutTransform < 'a >] { value } }
check ! { fn f < > (value : & [LayoutTransform]) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & [LayoutTransform] , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & [LayoutTransform] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_mod_config { use manifold_contract::payloads::mod_config::*;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : & str = DESCRIBED_BY ;
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_mod_declarations { use manifold_contract::payloads::mod_declarations::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: ModDeclarations ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
const _ : u16 = OLDEST_FORMAT_VERSION ;
const _ : u16 = FORMAT_VERSION ;
const _ : u16 = DECLARATIONS_FORMAT_VERSION ;
check ! { fn f (value : Value) -> ModDeclarations { value } }
check ! { fn f < 'a > (value : View < 'a >) -> manifold_contract :: views :: ModDeclarations < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < (Value , u16) , Error > { decode_versioned (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < (Value , u16) , Error > { decode_versioned_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < u16 , Error > { peek_version (bytes) } }
check ! { fn f < > (value : & Value , version : u16) -> Result < Vec < u8 > , Error > { encode_at (value , version) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_mod_log { use manifold_contract::payloads::mod_log::*;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : & str = DESCRIBED_BY ;
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_plugin_command { use manifold_contract::payloads::plugin_command::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: PluginCommand ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> PluginCommand { value } }
check ! { fn f < 'a > (value : View < 'a >) -> manifold_contract :: views :: PluginCommand < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_plugin_ui_registration { use manifold_contract::payloads::plugin_ui_registration::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: PluginUiRegistration ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> PluginUiRegistration { value } }
check ! { fn f < 'a > (value : View < 'a >) -> manifold_contract :: views :: PluginUiRegistration < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_read_value { use manifold_contract::payloads::read_value::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: ReadValue ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> ReadValue { value } }
check ! { fn f < 'a > (value : View < 'a >) -> manifold_contract :: views :: ReadValue < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_reskin_transforms { use manifold_contract::payloads::reskin_transforms::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: ReskinTransform ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> Vec < ReskinTransform > { value } }
check ! { fn f < 'a > (value : View < 'a >) -> & 'a [manifold_contract :: views :: ReskinTransform < 'a >] { value } }
check ! { fn f < > (value : & [ReskinTransform]) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & [ReskinTransform] , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & [ReskinTransform] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_start_context { use manifold_contract::payloads::start_context::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: StartContext ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
const _ : u16 = OLDEST_FORMAT_VERSION ;
const _ : u16 = FORMAT_VERSION ;
const _ : u16 = START_CONTEXT_FORMAT_VERSION ;
const _ : usize = MAX_ENCODED_LEN ;
check ! { fn f (value : Value) -> StartContext { value } }
check ! { fn f < 'a > (value : View < 'a >) -> manifold_contract :: views :: StartContext { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < (Value , u16) , Error > { decode_versioned (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < (Value , u16) , Error > { decode_versioned_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < u16 , Error > { peek_version (bytes) } }
check ! { fn f < > (value : & Value , version : u16) -> Result < Vec < u8 > , Error > { encode_at (value , version) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_txn_results { use manifold_contract::payloads::txn_results::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: TxnResult ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> Vec < TxnResult > { value } }
check ! { fn f < 'a > (value : View < 'a >) -> & 'a [manifold_contract :: views :: TxnResult < 'a >] { value } }
check ! { fn f < > (value : & [TxnResult]) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & [TxnResult] , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & [TxnResult] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_ui_event { use manifold_contract::payloads::ui_event::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: UiEvent ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> UiEvent { value } }
check ! { fn f < 'a > (value : View < 'a >) -> manifold_contract :: views :: UiEvent < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_ui_registrations { use manifold_contract::payloads::ui_registrations::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: UiRegistration ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> Vec < UiRegistration > { value } }
check ! { fn f < 'a > (value : View < 'a >) -> & 'a [manifold_contract :: views :: UiRegistration < 'a >] { value } }
check ! { fn f < > (value : & [UiRegistration]) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & [UiRegistration] , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & [UiRegistration] , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
mod payloads_ui_state_map { use manifold_contract::payloads::ui_state_map::*;
use alloc :: vec :: Vec ;
use manifold_contract :: types :: UiStateMap ;
use manifold_contract :: { Decode , Encode , Error , Limits , Versioning } ;
const _ : & str = NAME ;
const _ : & str = OWNER ;
const _ : & [& str] = SITES ;
const _ : Versioning = VERSIONING ;
check ! { fn f (value : Value) -> UiStateMap { value } }
check ! { fn f < 'a > (value : View < 'a >) -> manifold_contract :: views :: UiStateMap < 'a > { value } }
check ! { fn f < > (value : & Value) -> Vec < u8 > { encode (value) } }
check ! { fn f < > (value : & Value , buffer : & mut Vec < u8 >) { encode_into (value , buffer) } }
check ! { fn f < 'a > (value : & Value , buffer : & 'a mut [u8]) -> Result < & 'a mut [u8] , Error > { encode_to_slice (value , buffer) } }
check ! { fn f < > (bytes : & [u8]) -> Result < Value , Error > { decode (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < Value , Error > { decode_with (bytes , limits) } }
check ! { fn f < > (bytes : & [u8]) -> Result < () , Error > { validate (bytes) } }
check ! { fn f < > (bytes : & [u8] , limits : & Limits) -> Result < () , Error > { validate_with (bytes , limits) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena) -> Result < View < 'a > , Error > { view (bytes , arena) } }
check ! { fn f < 'a > (bytes : & 'a [u8] , arena : & 'a manifold_contract :: Arena , limits : & Limits) -> Result < View < 'a > , Error > { view_with (bytes , arena , limits) } }
implements ! (Payload : Clone , Copy , Debug , Default , PartialEq , Eq , PartialOrd , Ord , Hash) ;
check ! { fn f < 'a > (value : Payload) { match value { Payload { } => { let _ : () = () ; } } } }
}
